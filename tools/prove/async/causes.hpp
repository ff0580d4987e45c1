// Finds out whether a script and its async rewrite diverge because of a rule of Unity's, or for
// some other reason. It runs both again with one rule waived. If the difference is then gone, that
// rule was its cause.
#pragma once

#include <vector>

#include "tools/subjects/subject.hpp"
#include "tools/trace/comparison.hpp"

namespace tracecmp::prove {

/// Explains each divergence that one rule causes. `subjects` are those that were compared. With
/// `suggests_flags`, an explanation also names the flag that would accept the difference.
void explain_async_differences(trace::Comparison& comparison,
                               const std::vector<subjects::Subject>& subjects, bool suggests_flags);

} // namespace tracecmp::prove
