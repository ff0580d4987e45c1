#pragma once

#include <vector>

#include "tools/entry/setup.hpp"

namespace tracecmp::entry {

/// The parameters that a TRACECMP_EFFECT names, each with its default if it has one. Throws Trouble
/// if the list is badly written, or does not suit the function.
std::vector<Setting> parameters_of(const EntryPoint::Description& effect);

} // namespace tracecmp::entry
