#pragma once

#include <cstddef>
#include <optional>

#include "tools/catalog/effect.hpp"
#include "tools/csharp/runtime.hpp"

namespace tracecmp::bench {

/// What every row of one benchmark does: `count` copies of the effect, each on its own object, all
/// started in frame 1 and run to their end or to the frame limit.
struct Workload {
    static constexpr std::size_t most_copies = 10'000'000;

    const catalog::Effect* effect = nullptr;
    trace::Scenario scenario;
    std::size_t count = 100'000;
    /// Other coroutines that sleep through it all, in the rows that have them.
    std::size_t sleepers = 0;
    /// For draw-parallel. 0 leaves it to oneTBB.
    int threads = 0;
    /// Where the C# original runs, if it has a row.
    std::optional<csharp::Runtime> csharp;
};

} // namespace tracecmp::bench
