// --protocol for an effect. Hooks change what a compiler makes, so the effect runs twice: as usual
// for all that is compared and counted, and in a build with hooks for its events alone. A scenario
// always gives the same frames, so the two runs can be joined frame by frame.
#pragma once

#include <functional>

#include "tools/process/child_process.hpp"
#include "tools/trace/run.hpp"

namespace tracecmp::subjects {

/// `launch_with_hooks` says how to start the second run.
trace::Subject
with_events(trace::Subject effect,
            std::function<process::Launch(const trace::Scenario&)> launch_with_hooks);

} // namespace tracecmp::subjects
