#pragma once

#include <cerrno>
#include <cstdio>

namespace tracecmp::protocol {

/// One thread's turn inside the watcher. The lock is that of stdout, so a reply never lands in the
/// middle of what another thread prints, and a thread that is printing cannot deadlock with it.
class Turn {
public:
    Turn() {
        flockfile(stdout);
        ++depth_;
    }
    ~Turn() {
        --depth_;
        funlockfile(stdout);
        errno = errno_before_;
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    /// The watcher allocates, and may call an inline function that the linker took from the
    /// program. The hooks must let those calls pass.
    static bool is_taken_here() { return depth_ > 0; }

private:
    static inline constinit thread_local int depth_ = 0;
    int errno_before_ = errno;
};

} // namespace tracecmp::protocol
