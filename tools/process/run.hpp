#pragma once

#include <optional>

#include "tools/trace/trace.hpp"

namespace tracecmp::process {

/// An effect or a script, running in this process or in a child. Its frames are pulled one at a
/// time, so that variants can be compared in lockstep without keeping them.
class Run {
public:
    virtual ~Run() = default;

    /// Empty after the first frame in which nothing is running, or after the frame limit.
    virtual std::optional<trace::Frame> next_frame() = 0;
    /// Call once, after the last frame.
    virtual trace::Ending finish() = 0;
};

} // namespace tracecmp::process
