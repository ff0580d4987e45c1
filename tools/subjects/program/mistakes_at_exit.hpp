// The mistakes that show only once a C++ program has ended. The watcher itself names those that
// happen at one moment, such as a resume after the end.
#pragma once

#include <vector>

#include "tools/trace/trace.hpp"

namespace tracecmp::subjects {

/// Adds the frames that were never destroyed, and the coroutines that no one resumed. One that is
/// destroyed halfway may have been cancelled on purpose, so it gets only a remark. `frames` must be
/// those of a whole run.
void add_mistakes_at_exit(const std::vector<trace::Frame>& frames, trace::ProgramRun& program);

} // namespace tracecmp::subjects
