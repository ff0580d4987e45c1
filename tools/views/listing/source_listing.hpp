#pragma once

#include <string>
#include <vector>

#include "tools/trace/trace.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

/// The variants' sources side by side. Suspension point [n] has the same number and colour in each,
/// and is on the same row in those that are beside each other. A line that has allocated in the run
/// of the same name, if there is one among `runs`, has a note below it.
std::string source_listing(const std::vector<trace::Identity>& variants,
                           const std::vector<trace::Trace>& runs, const Terminal& terminal);

} // namespace tracecmp::views
