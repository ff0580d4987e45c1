#pragma once

#include <vector>

#include "tools/trace/frame.hpp"

namespace tracecmp::subjects {

/// Gives a program's frames the steps and the stops that follow from their events. So every view
/// that reads an effect's steps can read a program's.
void add_steps_from_events(std::vector<trace::Frame>& frames);

} // namespace tracecmp::subjects
