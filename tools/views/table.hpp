#pragma once

#include <string>

#include "tools/trace/comparison.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

/// The default output: a title, the frames if they were kept, the allocations, the lines that
/// made them, and the verdict.
std::string table(const trace::Comparison& comparison, const Terminal& terminal);

} // namespace tracecmp::views
