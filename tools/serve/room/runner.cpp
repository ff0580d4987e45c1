#include "tools/serve/room/runner.hpp"

#include <chrono>

#include "tools/process/child_process.hpp"

namespace tracecmp::serve {

Ran Runner::run(const FairQueue::Lane& lane, const jobs::SandboxJob& job) {
    if (auto known = cache_.find(job)) {
        queue_.withdraw(lane);
        return {std::move(*known), true};
    }
    Ran ran;
    queue_.run_in_turn(lane, [&] { ran = run_now(job); });
    return ran;
}

Ran Runner::run_now(const jobs::SandboxJob& job) {
    // The same job may have run while this one waited.
    if (auto known = cache_.find(job)) return {std::move(*known), true};

    const auto start = std::chrono::steady_clock::now();
    jobs::SandboxResult result = sandbox_(job);
    // Trouble may be the machine's, such as a lack of memory. And a slow difference may come from
    // one of tracecmp's own time limits, which a quieter moment would not hit.
    const bool was_slow = std::chrono::steady_clock::now() - start >= process::runaway_time();
    if (result.status == 0 || (result.status == 1 && !was_slow)) cache_.keep(job, result);
    return {std::move(result), false};
}

} // namespace tracecmp::serve
