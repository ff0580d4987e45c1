#pragma once

#include <chrono>
#include <cstddef>

namespace tracecmp::process {

using Seconds = std::chrono::duration<double>;

/// Starting a C# runtime on a busy machine is not the effect's time.
inline constexpr Seconds time_to_start{60.0};

/// What a child may use before it is killed.
struct Limits {
    /// The longest that it may go without writing a line.
    Seconds silence{};
    std::size_t resident_bytes = std::size_t{8} << 30U;
};

/// For a child that runs an effect, and so writes a line a frame: 5 s and 1 GiB, unless
/// $TRACECMP_FRAME_SECONDS or $TRACECMP_MEMORY_MIB gives another number.
Limits effect_limits();

/// How long a frame of more than a thousand steps may take before the child itself gives up, and
/// blames runaway coroutines. It is four fifths of the frame's limit, so that the child comes
/// first, unless $TRACECMP_RUNAWAY_SECONDS gives another number.
Seconds runaway_time();

} // namespace tracecmp::process
