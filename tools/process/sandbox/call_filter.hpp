#pragma once

#include <string>

namespace tracecmp::process {

/// A seccomp program, as bubblewrap's --seccomp reads it. It refuses the system calls with which a
/// program could get around the supervisor, or reach what no namespace separates.
std::string call_filter();

} // namespace tracecmp::process
