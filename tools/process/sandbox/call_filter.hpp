#pragma once

#include <cstdint>
#include <string>

namespace tracecmp::process {

/// Of shared memory that is no file. .NET keeps an assembly in such a mapping, so it cannot be
/// refused. Once a part is unmapped, nothing tells its size, so the supervisor assumes this one.
inline constexpr std::uint32_t largest_shared_mapping = 4U << 20U;

/// A seccomp program, as bubblewrap's --seccomp reads it. It refuses the system calls with which a
/// program could get around the supervisor, or reach what no namespace separates.
std::string call_filter();

} // namespace tracecmp::process
