// What "equivalent" means for programs: they print the same lines, and exit with the same status.
// One may resume its coroutines more often than another, so their frames are not lined up.
#pragma once

#include "tools/trace/comparison.hpp"

namespace tracecmp::trace {

/// Fills in the divergences and `output`. The traces must be of programs, and have their frames and
/// totals. Of a program that was cut off, the lines that it did print are compared.
void compare_outputs(Comparison& comparison);

} // namespace tracecmp::trace
