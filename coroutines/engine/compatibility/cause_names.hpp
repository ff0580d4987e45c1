// In the first release, Cause was an enum that listed the causes of every variant. This folder
// keeps programs compiling that use it so. Nothing in tracecmp does.
#pragma once

namespace tracecmp::engine {

struct Cause;

/// These are defined in cause_values.hpp, where Cause is a complete type.
struct CausesOfVersion01 {
    static const Cause state_machine, coroutine_wrapper, wait, box, closure, delegate, string,
        frame_pool;

    /// The value that it had in the enum, so that a `switch` on it still works.
    constexpr operator int() const;
};

} // namespace tracecmp::engine
