#pragma once

#include <cstddef>
#include <cstdint>

#include "coroutines/engine/allocation_label.hpp"
#include "coroutines/engine/coroutine_id.hpp"
#include "coroutines/engine/coroutine_table.hpp"

namespace tracecmp::engine {

using CoroutineQueue = EngineVector<CoroutineId>;

/// Sleepers, in a heap by deadline. A frame looks only at the top, so a sleeper costs nothing until
/// it wakes.
class TimerQueue {
public:
    /// `seconds` is positive and finite. Stopping a sleeper leaves its timer here. `table` tells
    /// which timers those are, so that they can be dropped each time the heap has doubled.
    void add(double now, float seconds, CoroutineId sleeper, const CoroutineTable& table);

    /// Moves those whose deadline `now` has reached to `due`: by deadline, ties in the order added.
    void collect_matured(double now, CoroutineQueue& due);

    [[nodiscard]] std::size_t size() const { return heap_.size(); }

private:
    struct Timer {
        double deadline = 0.0;
        std::uint64_t order = 0;
        CoroutineId sleeper;

        friend bool operator>(const Timer& a, const Timer& b) {
            return a.deadline != b.deadline ? a.deadline > b.deadline : a.order > b.order;
        }
    };

    static constexpr std::size_t smallest_purge = 64;

    EngineVector<Timer> heap_;
    std::size_t purge_at_ = smallest_purge;
    std::uint64_t next_order_ = 0;
};

} // namespace tracecmp::engine
