// A command is a plain description: its flags, its help and its function. Each has a file in
// commands/, and a namespace of its own. Only parser.cpp includes CLI11, which is slow to compile.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tracecmp::cli {

/// As diff has them.
enum class Status : std::uint8_t { equivalent = 0, ok = 0, diverged = 1, trouble = 2 };

struct Flag {
    /// "--frames", or with a short form "-o,--output".
    std::string names;
    /// What to call its value in the help. Empty for a switch.
    std::string value_name;
    std::string help;

    [[nodiscard]] std::string long_name() const { return names.substr(names.rfind("--")); }
};

using Flags = std::vector<Flag>;
Flags operator+(Flags first, const Flags& second);

/// What was typed. Flags go by their long names.
struct Invocation {
    std::vector<std::string> operands;
    std::map<std::string, std::vector<std::string>> flags;

    [[nodiscard]] bool has(const std::string& flag) const { return flags.contains(flag); }
    /// The last one, if it was given more than once.
    [[nodiscard]] std::optional<std::string> value(const std::string& flag) const;
    [[nodiscard]] std::vector<std::string> values(const std::string& flag) const;
};

struct Command {
    /// Empty for the comparison, which needs no command word.
    std::string name;
    std::string summary;
    /// For the help, as in "[EFFECT...]". Empty if it takes none.
    std::string operands;
    Flags flags;
    /// Whole command lines.
    std::vector<std::string> examples;
    /// Throws Trouble for bad input.
    Status (*run)(const Invocation&) = nullptr;
};

/// A command's file ends with one of these, so adding a command touches no other file.
class Registration {
public:
    /// The help lists commands by `rank`, lowest first.
    Registration(int rank, Command (*describe)()) noexcept;

    static std::vector<Command> all();

private:
    static inline constinit const Registration* newest_ = nullptr;
    const Registration* older_;
    int rank_;
    Command (*describe_)();
};

} // namespace tracecmp::cli
