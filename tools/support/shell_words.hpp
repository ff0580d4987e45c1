// Splits a line into commands and words as a POSIX shell would, but runs and expands nothing.
//
//   line     = pipeline { ("&&" | "||" | ";" | "&") pipeline } [ "#" comment ]
//   pipeline = command { "|" command }
//   command  = { word | redirection }
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tracecmp {

struct ShellWord {
    /// Without its quotes and backslashes.
    std::string text;
    /// Whether it has a * or a ? outside quotes.
    bool is_pattern = false;
};

struct ShellCommand {
    /// At least one. Redirections are left out.
    std::vector<ShellWord> words;
    /// Why only a shell could tell its words, such as a $ in one of them. Empty if they are
    /// certain.
    std::string doubt;

    /// As it would be typed.
    [[nodiscard]] std::string text() const;
};

/// The first command of each pipeline, since the others only filter what that one prints.
std::vector<ShellCommand> split_commands(std::string_view line);

/// In quotes, unless a shell would take it as one plain word.
std::string for_a_shell(std::string word);

} // namespace tracecmp
