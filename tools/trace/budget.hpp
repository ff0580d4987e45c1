// The most that a run may allocate while running, which is after frame 1.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/trace/trace.hpp"

namespace tracecmp::trace {

struct Budget {
    enum class Standing : std::uint8_t {
        within,
        over,
        unknown, ///< The trace lacks the figure, or part of the run.
    };

    std::optional<std::int64_t> allocations;
    std::optional<std::int64_t> bytes;

    [[nodiscard]] bool is_set() const { return allocations || bytes; }
    [[nodiscard]] Standing standing_of(const Trace& trace) const;
};

} // namespace tracecmp::trace
