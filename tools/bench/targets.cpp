#include "tools/bench/targets.hpp"

#include <fmt/format.h>

namespace tracecmp::bench {

std::vector<Target> targets_of(const Benchmark& benchmark) {
    using enum Target::Bound;
    const Workload& workload = benchmark.workload;
    std::vector<Target> targets;
    const auto ratio = [&](const std::string& a, const std::string& b, Target::Bound bound,
                           double limit) {
        targets.push_back({fmt::format("{} / {}", a, b),
                           benchmark.find(a)->seconds() / benchmark.find(b)->seconds(), bound,
                           limit});
    };

    const bool is_fade = workload.effect->name == "Fade";
    if (is_fade && workload.count >= 1000 && workload.count <= 10'000)
        ratio("awaitable-pooled", "bare-handles", at_most, 1.5);
    if (const auto bytes =
            is_fade ? benchmark.find("awaitable-pooled")->live_bytes : std::nullopt) {
        targets.push_back({"bytes per live pooled effect", *bytes, at_most, 160.0});
    }
    if (workload.effect->name == "TimeWarp" && workload.count >= 1'000'000 &&
        workload.threads != 1) {
        ratio("draw", "draw-parallel", at_least, 1.5);
    }
    for (const Row& row : benchmark.rows) {
        if (is_fade && row.without_sleepers) ratio(row.name, *row.without_sleepers, at_most, 1.2);
    }
    return targets;
}

} // namespace tracecmp::bench
