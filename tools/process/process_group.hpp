// The POSIX side of starting a child. Each child leads a process group, so that one signal ends it
// together with whatever it has started.
#pragma once

#include <sys/types.h>

#include "tools/process/child_process.hpp"

namespace tracecmp::process {

/// The child gets `lines` as descriptor 3, `output` as stdout and stderr, and no input. Until
/// end_group(), a signal that ends this process kills the group first.
pid_t start_group(const Launch& launch, int lines, int output);

/// Kills what is left of the group, and gives its leader's wait status.
int end_group(pid_t leader) noexcept;

} // namespace tracecmp::process
