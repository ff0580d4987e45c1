#include "tools/cli/command.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace tracecmp::cli {

Registration::Registration(int rank, Command (*make)()) noexcept
    : older_{std::exchange(newest_, this)}, rank_{rank}, make_{make} {}

std::vector<Command> Registration::all() {
    std::multimap<int, Command> by_rank;
    for (const Registration* entry = newest_; entry != nullptr; entry = entry->older_)
        by_rank.emplace(entry->rank_, entry->make_());
    return by_rank | std::views::values | std::ranges::to<std::vector>();
}

Command take_command(Words& words) {
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    const std::vector<Command> commands = Registration::all();
    auto command = std::ranges::find(commands, words.empty() ? "" : words.front(), &Command::name);
    if (command == commands.end()) command = std::ranges::find(commands, "", &Command::name);
    if (!command->name.empty()) words.erase(words.begin());
    return *command;
}

} // namespace tracecmp::cli
