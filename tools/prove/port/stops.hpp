// Unity skips the finally blocks of a coroutine that it stops, and a port's guards run them. To
// tell whether that is why a port has diverged, it is run again with its guards told to skip them.
#pragma once

#include <vector>

#include "tools/prove/port/rehearsal.hpp"
#include "tools/trace/comparison.hpp"

namespace tracecmp::prove {

/// Explains each divergence that comes from such a block. Gives whether the subjects, which are
/// those of `comparison`, differ in nothing else.
bool explain_stops(trace::Comparison& comparison, const std::vector<subjects::Subject>& subjects,
                   Rehearsal& rehearsal);

} // namespace tracecmp::prove
