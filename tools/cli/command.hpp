// A command is a plain description: its flags, its help and its function. Each has a file in
// commands/, and a namespace of its own. Only parser.cpp includes CLI11, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tools/cli/command_line.hpp"
#include "tools/jobs/playing.hpp"
#include "tools/jobs/request.hpp"

namespace tracecmp::cli {

/// As diff has them.
enum class Status : std::uint8_t { equivalent = 0, ok = 0, diverged = 1, trouble = 2 };

/// The kinds of operand, which tell completion what to offer.
enum class Takes : std::uint8_t { effects, exercises, files, folders };

struct Command {
    /// Empty for the comparison, which needs no command word.
    std::string name;
    std::string summary;
    /// For the help, as in "[EFFECT...]". Empty if it takes none.
    std::string operands;
    std::vector<Takes> offers;
    /// The words, such as `init`, of which one must come first. Each has the offers for its
    /// operand.
    std::map<std::string, std::vector<Takes>> actions;
    Flags flags;
    /// Whether its operands are of so many kinds that the help says which kind takes a flag.
    bool groups_flags = false;
    /// Whole command lines.
    Words examples;
    /// If it runs its operands, a handout can show a player in its place.
    struct {
        /// The one that the flags are bound to.
        jobs::RunRequest* request = nullptr;
        jobs::Playing playing = jobs::Playing::comparison;
    } player;
    /// For after the flags have been set. Throws Trouble for bad input.
    std::function<Status(const CommandLine&)> run;
};

/// Gives the command a request of its own, which `describe` binds the flags to and `run` then gets.
template <class Request, auto describe, auto run> Command with_request() {
    const auto request = std::make_shared<Request>();
    Command command = describe(*request);
    command.run = [=](const CommandLine& line) { return run(*request, line); };
    return command;
}

/// A command's file ends with one of these, so adding a command touches no other file.
class Registration {
public:
    /// The help lists commands by `rank`, lowest first.
    Registration(int rank, Command (*make)()) noexcept;

    static std::vector<Command> all();

private:
    static inline constinit const Registration* newest_ = nullptr;
    const Registration* older_;
    int rank_;
    Command (*make_)();
};

/// The command that a line's words begin with, or else the comparison. It takes its name off them.
Command take_command(Words& words);

} // namespace tracecmp::cli
