// A learner's folder. Every later release must open it, so it holds little, and no path:
//
//   workshop.version    "1". It marks the folder, and says which layout this is.
//   NAME.cpp            The learner's work. Whether it is solved is found by running it.
//   hints/NAME.txt      The hints that were asked for, each after "Hint N: ".
//   backups/NAME.N.cpp  What the Nth reset replaced.
//   compile_flags.txt   For clangd. It has this machine's paths, and is rewritten when they change.
//   README.md, examples/
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/workshop/exercise.hpp"

namespace tracecmp::workshop {

/// Each function throws Trouble that names the file and the cause.
class Folder {
public:
    /// Makes `path` a workshop, if it is not one yet. fill() then adds the files.
    static Folder create(const std::filesystem::path& path);
    /// The workshop that the current folder is, or is inside.
    static Folder around_here();

    /// Writes each file that is not there, touches no other, and says how many it wrote.
    [[nodiscard]] int fill() const;
    /// Leaves alone a compile_flags.txt that is someone else's.
    void refresh_editor_flags() const;

    /// As short as the user would type it.
    [[nodiscard]] std::filesystem::path file_of(const Exercise& exercise) const;
    [[nodiscard]] bool is_missing(const Exercise& exercise) const;
    [[nodiscard]] bool is_untouched(const Exercise& exercise) const;

    /// The hints so far, and one more if there is one.
    [[nodiscard]] std::vector<std::string> reveal_hint(const Exercise& exercise) const;
    /// Puts the starter back. Says where the learner's version went, if there was one to keep.
    [[nodiscard]] std::optional<std::filesystem::path> reset(const Exercise& exercise) const;

private:
    explicit Folder(std::filesystem::path path) : path_{std::move(path)} {}
    static Folder open(const std::filesystem::path& path);

    std::filesystem::path path_;
};

} // namespace tracecmp::workshop
