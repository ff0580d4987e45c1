// The effects of C#'s own operators and of its library and Unity's, whose code is not there to
// read.
#pragma once

#include "tools/port/effects.hpp"

namespace tracecmp::port {

inline constexpr Effects::Store all_items{Effects::Kind::items, 0};
inline constexpr Effects::Store whole_scene{Effects::Kind::scene, 0};
inline constexpr Effects::Store random_numbers{Effects::Kind::random, 0};

/// Of a node that names a member which is not the user's, apart from its operands.
Effects effects_of_library(const Script& script, const Expression& node);

/// Of a foreach over that type, apart from its body.
Effects effects_of_walking(const Type& collection);

/// What the node itself may throw, apart from its operands and the user's code.
Effects::Failure failure_of(const Script& script, const Expression& node);

/// False for a struct, for `this`, for a new object and the like.
bool may_be_null(const Script& script, const Expression& node);

} // namespace tracecmp::port
