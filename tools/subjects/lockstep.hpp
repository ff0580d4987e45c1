// Runs subjects side by side, and compares them as they go.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/subjects/subject.hpp"
#include "tools/trace/comparison.hpp"

namespace tracecmp::subjects {

enum class Keep : std::uint8_t { every_frame, totals_only };

/// Runs the subjects in lockstep, each to its own end, and holds each against all those before it.
/// So their order changes who is said to differ from whom, and never whether they differ. It fills
/// in no words: `effect`, `lessons` and explanations are the caller's. If the first subject is a
/// program, all must be, and compare_outputs() says how they are compared.
trace::Comparison compare(const std::vector<Subject>& subjects, const trace::Scenario& scenario,
                          Keep keep = Keep::every_frame, const trace::Criteria& criteria = {});

} // namespace tracecmp::subjects
