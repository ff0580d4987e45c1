#pragma once

#include <vector>

#include "tools/trace/source.hpp"

namespace tracecmp::source {

/// In the order of the file, so that point [n] is the same place in every variant.
std::vector<trace::SuspensionPoint> find_suspension_points(const trace::Source& source,
                                                           trace::Style style);

} // namespace tracecmp::source
