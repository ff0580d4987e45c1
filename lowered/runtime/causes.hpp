// The kinds of object that C# allocates for a coroutine, under the names that the table shows.
#pragma once

#include "coroutines/engine/allocation_label.hpp"

namespace tracecmp::lowered::causes {

inline constexpr engine::Cause state_machine{"state machine"};
inline constexpr engine::Cause coroutine_wrapper{"Coroutine"};
inline constexpr engine::Cause wait{"wait object"};
inline constexpr engine::Cause box{"box"};
inline constexpr engine::Cause closure{"closure"};
inline constexpr engine::Cause delegate{"delegate"};
inline constexpr engine::Cause string{"string"};

} // namespace tracecmp::lowered::causes
