#include "tools/cli/command.hpp"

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

} // namespace tracecmp::cli
