// Says in plain words what became of each variable, and why.
#pragma once

#include "tools/lower/liveness.hpp"
#include "tools/lower/lowering.hpp"

namespace tracecmp::lower {

/// The method has been hoisted. Parameters come first, and then locals in the order of their
/// blocks.
std::vector<Fate> fates_of(const Method& method, FunctionId iterator, const LiveRanges& ranges);

} // namespace tracecmp::lower
