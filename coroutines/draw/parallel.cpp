// The one file that needs oneTBB.
#include <memory>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>

#include "coroutines/draw/runner.hpp"

namespace tracecmp::draw {

Loop in_parallel(int threads) {
    // A step takes nanoseconds, so a task needs a good many of them to pay for itself.
    constexpr std::size_t grain = 1024;
    using Range = tbb::blocked_range<std::size_t>;

    const auto arena =
        std::make_shared<tbb::task_arena>(threads > 0 ? threads : int{tbb::task_arena::automatic});
    return [arena](std::size_t count, const Work& work) {
        // While no effect starts or ends, fixed shares keep an effect on one thread. That thread
        // then frees what it allocated, and the threads do not queue for each other's heaps.
        arena->execute([&] {
            tbb::parallel_for(
                Range{0, count, grain},
                [&](const Range& range) { work(range.begin(), range.end()); },
                tbb::static_partitioner{});
        });
    };
}

} // namespace tracecmp::draw
