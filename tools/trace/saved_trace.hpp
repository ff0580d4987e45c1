// A trace that is read back from JSON: one that --format json wrote, or one from another engine,
// which has only some of the keys. What it does not have is marked as unrecorded, and not compared.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tools/trace/scenario.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::trace {

struct SavedTraces {
    /// One per variant, and never none. Either all are programs, or none is. Their totals are not
    /// filled in.
    std::vector<Trace> traces;
    /// What it was recorded with, if it says.
    std::optional<Scenario> scenario;
};

/// Throws Trouble that says where the document is wrong.
SavedTraces read_saved_traces(std::string_view json);

} // namespace tracecmp::trace
