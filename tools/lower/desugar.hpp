// Pass 1. A state machine must be able to jump back to the middle of a loop, and C# allows no jump
// into one. So every statement around a yield is rewritten with three things: labels, jumps and
// try/finally. A loop, if or switch with no yield stays as it is, unless its heading declares a
// variable or has a guard.
#pragma once

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

/// Writes out foreach, using and lock, whose hidden variables may need fields. Then it flattens
/// each loop, if and switch that has a yield. For a debug build it also spills, and throws
/// NotLowered where it cannot.
Method desugar(Method method, Dialect dialect);

} // namespace tracecmp::lower
