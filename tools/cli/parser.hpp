#pragma once

#include "tools/cli/command.hpp"

namespace tracecmp::cli {

/// The flags that every command takes. With one of them the others are not set, and nothing runs.
struct Inquiry {
    bool help = false;
    bool version = false;

    Flags flags() {
        return {{"-h,--help", "", "Show this help.", sets(help, true)},
                {"--version", "", "Show the version.", sets(version, true)}};
    }
};

/// Reads the words after the command's name, and sets what each flag is bound to. Throws Trouble
/// for an unknown flag, a missing or unsuitable value, or an operand too many.
CommandLine parse(const Command& command, const Words& words, Inquiry& inquiry);

// help.cpp

/// For 80 columns. The help of the command without a name also lists the others.
std::string help(const Command& command, const std::vector<Command>& all);

} // namespace tracecmp::cli
