// The mistakes that show only once a C++ program has ended. The watcher itself names those that
// happen at one moment, such as a resume after the end.
#pragma once

#include <vector>

#include "tools/trace/trace.hpp"

namespace tracecmp::subjects {

/// Frames that were never destroyed, and coroutines that no one resumed. One that is destroyed
/// halfway may have been cancelled on purpose, so it gets only a remark. The frames must be those
/// of a whole run.
void add_mistakes_at_exit(const std::vector<trace::Frame>& frames, trace::ProgramRun& program);

/// Keeps the first mistake of each line, since a loop may make one many times.
void drop_repeats(std::vector<trace::Mistake>& mistakes);

} // namespace tracecmp::subjects
