#include "coroutines/engine/timer_queue.hpp"

#include <algorithm>

namespace tracecmp::engine {
namespace {

/// The standard heap has its greatest item on top. This order puts the earliest there.
constexpr auto earliest_on_top = [](const auto& a, const auto& b) { return a > b; };

} // namespace

void TimerQueue::add(double now, float seconds, CoroutineId sleeper, const CoroutineTable& table) {
    if (heap_.size() >= purge_at_) {
        std::erase_if(heap_, [&](const Timer& timer) { return !table.alive(timer.sleeper); });
        std::ranges::make_heap(heap_, earliest_on_top);
        purge_at_ = std::max(smallest_purge, 2 * heap_.size());
    }
    heap_.push_back({now + static_cast<double>(seconds), next_order_++, sleeper});
    std::ranges::push_heap(heap_, earliest_on_top);
}

void TimerQueue::collect_matured(double now, CoroutineQueue& due) {
    while (!heap_.empty() && heap_.front().deadline <= now) {
        due.push_back(heap_.front().sleeper);
        std::ranges::pop_heap(heap_, earliest_on_top);
        heap_.pop_back();
    }
}

} // namespace tracecmp::engine
