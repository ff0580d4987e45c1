#pragma once

#include <cstdint>

namespace tracecmp::trace {

struct Tally {
    std::int64_t count = 0;
    std::int64_t bytes = 0;

    bool operator==(const Tally&) const = default;
    friend Tally operator+(Tally a, Tally b) { return {a.count + b.count, a.bytes + b.bytes}; }
    friend Tally operator-(Tally a, Tally b) { return {a.count - b.count, a.bytes - b.bytes}; }
};

/// What a watched program has allocated and freed so far.
struct HeapTotals {
    Tally frames;
    Tally others;
    std::int64_t frees = 0;
};

} // namespace tracecmp::trace
