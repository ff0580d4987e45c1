// The scheduler's one optimisation. It changes how long a frame takes and nothing else, so a first
// reading can skip this file.
#pragma once

#include <cstdint>

#include "coroutines/engine/coroutine_table.hpp"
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
/// longer for its frame and its object than it runs. The queue tells who comes soon, so their
/// memory is asked for early.
class Prefetcher {
public:
    /// Call it before each step of one walk through `due`, whose nodes are all `Coroutine`s.
    template <class Coroutine> void look_ahead(const WaitQueue& due, const CoroutineTable& table) {
        if (--steps_to_next_batch_ > 0) [[likely]]
            return;
        steps_to_next_batch_ = batch;
        prefetch_batch<Coroutine>(due, table);
    }

private:
    /// A queue that is no longer than this fits in the cache, and prefetching would only slow it.
    static constexpr int short_queue = 16'384;
    static constexpr int batch = 16;

    /// The batch at the front was asked for last time, so this asks for the one behind it.
    template <class Coroutine>
    [[gnu::noinline]] static void prefetch_batch(const WaitQueue& due, const CoroutineTable& table) {
        const WaitQueue::Node* node = due.front();
        for (int place = 0; place < 2 * batch && node != due.end(); ++place, node = node->next) {
            if (place < batch) continue;
            const auto& coroutine = static_cast<const Coroutine&>(*node);
            prefetch_around(coroutine.routine.address());
            prefetch_around(table.owner(coroutine.slot)); // It lies inside the effect's `self`.
        }
    }

    int steps_to_next_batch_ = short_queue;
};

} // namespace tracecmp::engine
