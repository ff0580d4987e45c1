// The stepper and the report move through a run's steps. A program's steps are too coarse for that:
// each is all that a coroutine does from one resume to the next. So they are given a copy of the
// run that has a step for each row of its story.
#pragma once

#include "tools/trace/comparison.hpp"

namespace tracecmp::views {

/// Each step says how its coroutine stands after that event, and each allocation goes with the step
/// in which it was made. The step of a folded library has the id 0.
trace::Comparison with_a_step_for_each_event(trace::Comparison programs);

} // namespace tracecmp::views
