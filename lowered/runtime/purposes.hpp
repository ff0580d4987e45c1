// The kinds of object that C# allocates for a coroutine, under the names that the table shows.
#pragma once

#include "coroutines/engine/allocation_label.hpp"

namespace tracecmp::lowered::purposes {

inline constexpr engine::Purpose state_machine{"state machine"};
inline constexpr engine::Purpose coroutine_wrapper{"Coroutine"};
inline constexpr engine::Purpose wait{"wait object"};
inline constexpr engine::Purpose box{"box"};
inline constexpr engine::Purpose closure{"closure"};
inline constexpr engine::Purpose delegate{"delegate"};
inline constexpr engine::Purpose string{"string"};

} // namespace tracecmp::lowered::purposes
