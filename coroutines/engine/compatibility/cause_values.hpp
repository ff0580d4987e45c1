#pragma once

#include <algorithm>
#include <array>

#include "coroutines/engine/cause.hpp"

namespace tracecmp::engine {

inline constexpr Cause CausesOfVersion01::state_machine{"state machine"};
inline constexpr Cause CausesOfVersion01::coroutine_wrapper{"Coroutine"};
inline constexpr Cause CausesOfVersion01::wait{"wait object"};
inline constexpr Cause CausesOfVersion01::box{"box"};
inline constexpr Cause CausesOfVersion01::closure{"closure"};
inline constexpr Cause CausesOfVersion01::delegate{"delegate"};
inline constexpr Cause CausesOfVersion01::string{"string"};
inline constexpr Cause CausesOfVersion01::frame_pool{"pool growth"};

constexpr CausesOfVersion01::operator int() const {
    const std::array all{Cause::engine, state_machine, coroutine_wrapper, wait, box, closure,
                         delegate,      string,        frame_pool};
    return static_cast<int>(std::ranges::find(all, static_cast<const Cause&>(*this)) - all.begin());
}

} // namespace tracecmp::engine
