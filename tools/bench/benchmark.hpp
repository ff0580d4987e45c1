// Times each row. docs/guides/benchmark.md gives the method and its reasons.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/bench/casts.hpp"

namespace tracecmp::bench {

/// One life of the workload.
struct Sample {
    double seconds = 0.0;
    double worst_frame_seconds = 0.0;
    std::uint64_t checksum = 0;
};

/// That of C# has no cast, because it runs in another process.
struct Row : Contender {
    /// One per round.
    std::vector<Sample> samples;

    // Per effect, over a warm life. C# gives bytes and no count.
    std::optional<double> allocations;
    double bytes = 0.0;
    /// All the heap that a live effect takes: frame, tables and queues, and not its object.
    std::optional<double> live_bytes;
    /// C# alone: collections of generation 0, 1 and 2, per life.
    std::optional<std::array<double, 3>> collections;

    /// Of the samples' seconds: 0.5 is the median.
    [[nodiscard]] double seconds(double quantile = 0.5) const;
    /// The median of the samples' worst frames.
    [[nodiscard]] double worst_frame_seconds() const;
};

struct Benchmark {
    Workload workload;
    Life life;
    std::vector<Row> rows;

    /// Null if there is no such row.
    [[nodiscard]] const Row* find(std::string_view name) const;
    [[nodiscard]] double ns_per_step(const Row& row, double quantile = 0.5) const;
    /// How many of the effect would fill a 60 Hz frame, at the cost of its average frame.
    [[nodiscard]] double effects_per_frame(const Row& row) const;
    /// The rows that left other scenes behind than the first did, and so did other work.
    [[nodiscard]] std::vector<std::string> rows_that_disagree() const;
};

/// `progress` is told the fraction done, and the row that is next.
Benchmark run_benchmark(const Workload& workload,
                        const std::function<void(double, const std::string&)>& progress);

} // namespace tracecmp::bench
