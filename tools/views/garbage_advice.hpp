#pragma once

#include <string>
#include <vector>

#include "tools/trace/sites.hpp"

namespace tracecmp::views {

/// For each well-known way in which this line of C# makes garbage again and again: its name, and
/// the usual cure. What a line makes only once gets no advice.
std::vector<std::string> advice_for(const trace::Site& site);

} // namespace tracecmp::views
