#pragma once

#include <cerrno>
#include <cstdio>

namespace tracecmp::protocol {

/// Lets one thread at a time into the watcher. It is the lock of stdout, so a reply never lands in
/// the middle of what another thread prints. A program that waits for another thread between its
/// own flockfile(stdout) and funlockfile(stdout) would deadlock with it.
class WatcherLock {
public:
    WatcherLock() {
        flockfile(stdout);
        ++depth_;
    }
    ~WatcherLock() {
        --depth_;
        funlockfile(stdout);
        errno = errno_before_;
    }
    WatcherLock(const WatcherLock&) = delete;
    WatcherLock& operator=(const WatcherLock&) = delete;

    /// The watcher allocates, and may call an inline function that the linker took from the
    /// program. The hooks must let those calls pass.
    static bool is_taken_here() { return depth_ > 0; }

private:
    static inline constinit thread_local int depth_ = 0;
    int errno_before_ = errno;
};

} // namespace tracecmp::protocol
