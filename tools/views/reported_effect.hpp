#pragma once

#include <optional>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/views/generated.hpp"

namespace tracecmp::views {

/// A comparison, with what the stepper, the report and the pictures show beside it.
struct ReportedEffect {
    /// With every frame kept.
    trace::Comparison comparison;
    /// A C# source that was not run, to be shown beside those that were.
    std::optional<trace::Identity> original;
    std::vector<Generated> generated;
};

} // namespace tracecmp::views
