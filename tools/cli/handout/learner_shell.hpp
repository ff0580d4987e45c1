// Stands in for a learner's shell: a scratch learner's folder, and a place in it.
#pragma once

#include <filesystem>
#include <optional>

#include "tools/cli/command.hpp"
#include "tools/process/scratch_folder.hpp"
#include "tools/support/shell_words.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::cli {

/// What a command would run. It has none of the flags that say where or how the result is shown,
/// so -o and --watch do nothing.
struct Playable {
    jobs::RunRequest request;
    jobs::Playing playing = jobs::Playing::comparison;
};

/// While one exists, its place is the current folder of the process.
class LearnerShell {
public:
    explicit LearnerShell(const workshop::Course& course);
    ~LearnerShell();
    LearnerShell(const LearnerShell&) = delete;
    LearnerShell& operator=(const LearnerShell&) = delete;

    void go_to_top() const;

    /// Follows a `cd`. For a run of tracecmp, it parses the words and checks the operands, and
    /// throws Trouble as the command would. Nothing is run, and any other command is passed over.
    [[nodiscard]] std::optional<Playable> read(const ShellCommand& typed) const;

private:
    void change_folder(const std::filesystem::path& typed) const;
    [[nodiscard]] bool holds(const std::filesystem::path& path) const;

    std::filesystem::path before_ = std::filesystem::current_path();
    process::ScratchFolder scratch_;
    std::filesystem::path top_ = canonical(scratch_.path());
};

} // namespace tracecmp::cli
