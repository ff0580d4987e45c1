#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "tools/support/mapped.hpp"

namespace tracecmp {

/// Each call may start a child process, and only so many of those can live at once.
inline constexpr std::size_t most_calls_at_once = 32;

/// As mapped(), with as many calls at once as there are cores. All calls are made. Of several that
/// throw, the first in the order of `items` has its exception thrown.
template <class Item> auto mapped_in_parallel(const std::vector<Item>& items, const auto& convert) {
    using Result = decltype(convert(items.front()));
    auto tasks = mapped(items, [&](const Item& item) {
        return std::packaged_task<Result()>{[&] { return convert(item); }};
    });
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < tasks.size(); i = next++) tasks[i]();
    };
    {
        std::vector<std::jthread> workers;
        const std::size_t cores = std::thread::hardware_concurrency();
        while (workers.size() + 1 < std::min({tasks.size(), cores, most_calls_at_once}))
            workers.emplace_back(work);
        work();
    }
    return mapped(tasks, [](auto& task) { return task.get_future().get(); });
}

} // namespace tracecmp
