// The POSIX side of starting a child. Each child leads a process group, so that one signal ends it
// together with whatever it has started.
#pragma once

#include <sys/types.h>

#include "tools/process/child_process.hpp"

namespace tracecmp::process {

/// What a child is given. It gets no input.
struct Descriptors {
    int output = -1; ///< Becomes its stdout.
    int errors = -1; ///< Becomes its stderr.
    int lines = -1;  ///< Becomes its descriptor 3.
    /// The reading end of a pipe that is never written to. Once the other end is closed, as it is
    /// however this process dies, the kernel kills the group.
    int lifeline = -1;
};

/// A list for exec, which ends with a null.
std::vector<char*> pointers_to(std::vector<std::string>& strings);

/// For a group's leader, between fork and exec. Descriptors::lifeline says what it does.
void die_with_lifeline(int lifeline);

/// From now on, a signal such as Ctrl-C's kills the groups and removes the scratch folders before
/// it ends this process. One that is ignored, or has a handler, is left as it is.
void catch_fatal_signals();

/// Until end_group(), a signal that ends this process kills the group first.
pid_t start_group(const Launch& launch, Descriptors descriptors);

/// Leaves it unreaped, so that its id cannot be reused before its group has been killed.
bool has_exited(pid_t leader);

/// Kills what is left of the group, and gives its leader's wait status.
int end_group(pid_t leader) noexcept;

} // namespace tracecmp::process
