#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/cli/flag.hpp"
#include "tools/support/missing_flags.hpp"
#include "tools/support/shell_words.hpp"

namespace tracecmp::cli {

/// What was typed.
struct CommandLine {
    std::string command;
    Words operands;
    /// What its flags ask of the operands.
    std::vector<jobs::Restriction> restrictions;
    /// By their long names, and for a switch without a value. They are kept to be quoted, in a
    /// command that is suggested to the user.
    std::multimap<std::string, std::optional<std::string>> flags;

    /// They take the place of the flags of the same names, but for --set and --press, which add up.
    [[nodiscard]] CommandLine with(const FlagValues& more) const;
    [[nodiscard]] CommandLine without(const Words& names) const;
    /// To be pasted into a shell.
    [[nodiscard]] std::string text() const;
};

/// As they would be typed: "--seed 2 --set 'name=a b'".
std::string flags_text(const FlagValues& flags);

} // namespace tracecmp::cli
