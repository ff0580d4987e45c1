// Measures a sandbox from outside, where its program cannot interfere.
//
// The kernel's own limits will not do. An ordinary user may have no cgroup, RLIMIT_NPROC does not
// bind root, and neither .NET nor AddressSanitizer starts under an RLIMIT_AS. And a program that
// meets one of those limits only fails, so nobody could tell it why.
#pragma once

#include <cstddef>
#include <optional>

#include <sys/types.h>

#include "tools/process/descriptor.hpp"
#include "tools/process/sandbox.hpp"
#include "tools/process/sandbox/core_share.hpp"

namespace tracecmp::process {

/// The size of the one file system that a sandbox can write to. It is above the cap, so that a
/// program is seen to pass the cap before its writes fail.
std::size_t file_system_bytes(const Caps& caps);

class Supervisor {
public:
    /// The sandbox's processes are those of that session.
    Supervisor(pid_t session, const Caps& caps) : session_{session}, caps_{caps} {}

    /// Looks for the sandbox's file system, and says whether bubblewrap has finished making it.
    bool find_file_system();

    /// The cap on memory, processes or disk that it has passed, if any. Call it often, since it
    /// also keeps the sandbox to its share of the cores.
    std::optional<Cap> look();

private:
    pid_t session_;
    Caps caps_;
    Descriptor root_;
    CoreShare cores_;
    std::size_t looks_ = 0;
};

} // namespace tracecmp::process
