// The scheduler's one optimisation. It changes how long a frame takes and nothing else, so a first
// reading can skip this file.
#pragma once

#include <cstdint>

#include "coroutines/engine/wait_queue.hpp"

namespace tracecmp::engine {

/// Asks the processor for the memory from 64 bytes before `address` to 32 after, and does not wait.
/// Any address will do: a prefetch never faults.
[[gnu::always_inline]] inline void prefetch_around(const void* address) {
    constexpr std::uintptr_t cache_line = 64;
    const auto at = reinterpret_cast<std::uintptr_t>(address);
    // NOLINTBEGIN(performance-no-int-to-ptr): pointer arithmetic may not leave an object.
    __builtin_prefetch(reinterpret_cast<const void*>(at - cache_line));
    __builtin_prefetch(address);
    __builtin_prefetch(reinterpret_cast<const void*>(at + cache_line / 2));
    // NOLINTEND(performance-no-int-to-ptr)
}

/// Tens of thousands of coroutines do not fit in the processor's cache, and then a step waits
/// longer for its frame than it runs. So a scout walks the queue ahead of the cursor, and asks for
/// each frame early.
class Prefetcher {
public:
    /// Call it for each coroutine of one round, before its step.
    template <class Coroutine> void look_ahead(const Coroutine& due) {
        if (--steps_to_go_ > 0) [[likely]]
            return;
        const WaitQueue::Node* end = &due.queue->ends_;
        const WaitQueue::Node*& scout = due.queue->scout_;
        if (steps_to_go_ == 0) {
            scout = &due;
            for (int i = 0; i < distance && scout != end; ++i) scout = scout->next;
        }
        if (scout == end) return;
        prefetch_around(static_cast<const Coroutine*>(scout)->routine.address());
        scout = scout->next;
    }

private:
    static constexpr int distance = 16;

    /// The scout sets out only after this many. A shorter queue fits in the cache.
    int steps_to_go_ = 12'000;
};

} // namespace tracecmp::engine
