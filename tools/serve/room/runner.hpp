// The way of a job through the server: the cache, the queue, and then the sandbox.
#pragma once

#include <functional>
#include <utility>

#include "tools/serve/room/queue.hpp"
#include "tools/serve/room/result_cache.hpp"

namespace tracecmp::serve {

struct Ran : jobs::SandboxResult {
    bool was_cached = false;
};

class Runner {
public:
    using Sandbox = std::function<jobs::SandboxResult(const jobs::SandboxJob&)>;

    Runner(Sandbox sandbox, ResultCache cache, std::size_t cores)
        : sandbox_{std::move(sandbox)}, cache_{std::move(cache)}, queue_{cores} {}

    /// Waits for the result. Throws the queue's Refusal.
    Ran run(const FairQueue::Lane& lane, const jobs::SandboxJob& job);

    [[nodiscard]] const FairQueue& queue() const { return queue_; }

private:
    Ran run_now(const jobs::SandboxJob& job);

    Sandbox sandbox_;
    ResultCache cache_;
    FairQueue queue_;
};

} // namespace tracecmp::serve
