// The one header that a lowered effect includes.
//
// Every machine has the shape of Roslyn's optimised output for C# 9, which is what Unity compiles.
// `state` is 0 before the first step, n while suspended at the nth `yield return`, -1 while the
// body runs and after it ends, and -3 and below while it runs inside a try. MoveNext switches on it
// and jumps back into the body. Dispose runs the pending `finally` blocks, and does nothing else.
#pragma once

#include "lowered/runtime/box.hpp"
#include "lowered/runtime/field.hpp"
#include "lowered/runtime/mono_behaviour.hpp"
#include "lowered/runtime/string.hpp"

namespace tracecmp::lowered {

namespace mathf = engine::mathf;
using engine::Color;
using engine::Quaternion;
using engine::Vector3;

} // namespace tracecmp::lowered
