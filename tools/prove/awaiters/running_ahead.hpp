// Finds out whether a user's C++ effect diverges because an awaiter of its own does not wait.
//
// Such an effect does the right things too soon: each wait that it skips puts it one step further
// ahead of the other run. So an awaiter is named only if, in every frame up to the divergence, the
// effect is exactly as many steps ahead as that awaiter has skipped waits. A step here is a frame
// in which some coroutine runs.
#pragma once

#include <vector>

#include "tools/subjects/subject.hpp"
#include "tools/trace/comparison.hpp"

namespace tracecmp::prove {

/// Explains each divergence that has this cause, and no explanation yet. `subjects` are those that
/// were compared. To see an effect's awaiters takes another build of it, which is made only if the
/// effect is ahead.
void explain_skipped_waits(trace::Comparison& comparison,
                           const std::vector<subjects::Subject>& subjects);

} // namespace tracecmp::prove
