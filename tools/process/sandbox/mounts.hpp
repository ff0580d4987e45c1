#pragma once

#include <string>
#include <vector>

#include "tools/process/sandbox.hpp"

namespace tracecmp::process {

/// bubblewrap's arguments for that view. The symbolic links on the way to a file are made again, so
/// every path means inside what it means outside. The cache's keys depend on that.
std::vector<std::string> mount_arguments(const View& view);

} // namespace tracecmp::process
