#include "tools/cli/handout/learner_shell.hpp"

#include <ranges>
#include <span>

#include <glob.h>

#include "tools/cli/parser.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/folder.hpp"

namespace tracecmp::cli {
namespace {

namespace fs = std::filesystem;

/// As in a shell, a pattern that matches no file stands for itself.
Words expanded(const ShellWord& word) {
    glob_t found{};
    Words words{word.text};
    if (word.is_pattern && glob(word.text.c_str(), 0, nullptr, &found) == 0)
        words.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    return words;
}

} // namespace

LearnerShell::LearnerShell(const workshop::Course& course) {
    workshop::Folder::create(top_, course);
    go_to_top();
}

LearnerShell::~LearnerShell() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
}

void LearnerShell::go_to_top() const { fs::current_path(top_); }

bool LearnerShell::holds(const fs::path& path) const {
    std::error_code error;
    return is_under(weakly_canonical(absolute(path), error), top_) && !error;
}

// A learner gives the folder a name of their own, so `cd course/examples` means examples/, and a
// path that leads nowhere in the folder means its top.
void LearnerShell::change_folder(const fs::path& typed) const {
    const auto tries = [&](const fs::path& path) {
        if (!holds(path)) return false;
        std::error_code error;
        fs::current_path(path, error);
        return !error;
    };
    if (tries(typed)) return;
    go_to_top();
    for (auto first = typed.begin(); first != typed.end(); ++first) {
        fs::path tail;
        for (const fs::path& part : std::ranges::subrange{first, typed.end()}) tail /= part;
        if (tries(tail)) return;
    }
}

std::optional<Playable> LearnerShell::read(const ShellCommand& typed) const {
    const fs::path program = typed.words.front().text;
    if (program == "cd") change_folder(typed.words.size() > 1 ? typed.words.back().text : "/");
    if (program.filename() != "tracecmp") return std::nullopt;
    if (!typed.doubt.empty()) throw Trouble{"{}", typed.doubt};

    Words words;
    for (const ShellWord& word : typed.words | std::views::drop(1)) append(words, expanded(word));
    const Command command = take_command(words);
    if (command.player.request == nullptr) return std::nullopt;
    Inquiry inquiry;
    const CommandLine line = parse(command, words, inquiry);
    if (inquiry.help || inquiry.version || line.flags.contains("--course")) return std::nullopt;

    jobs::RunRequest& request = *command.player.request;
    read_operands(line, request);
    for (const std::string& file : request.files()) {
        if (!holds(file))
            throw Trouble{"{} is outside a learner's folder: put it under examples/", file};
    }
    jobs::check_playable(request, command.player.playing);
    return Playable{request, command.player.playing};
}

} // namespace tracecmp::cli
