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
    /// One per variant, and never none. Their totals are not filled in.
    std::vector<Trace> traces;
    /// What it was recorded with, if it says.
    std::optional<Scenario> scenario;

    /// Either all are, or none is.
    [[nodiscard]] bool are_programs() const { return traces.front().as<ProgramRun>() != nullptr; }
};

/// Throws Trouble that says where the document is wrong.
SavedTraces read_saved_traces(std::string_view json);

} // namespace tracecmp::trace
