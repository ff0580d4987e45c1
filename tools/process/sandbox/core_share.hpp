// Keeps one sandbox from taking the cores of the others, or of the server.
#pragma once

#include <cstddef>
#include <vector>

#include <sys/types.h>

namespace tracecmp::process {

/// A sandbox that runs alone may use every core, as a command does. Beside others it keeps to one.
/// One with very many busy threads keeps to one for good, and gives way there to anything else.
class CoreShare {
public:
    CoreShare();
    ~CoreShare();
    CoreShare(const CoreShare&) = delete;
    CoreShare& operator=(const CoreShare&) = delete;

    /// Call it often, with all the sandbox's threads and the number of them that want a core.
    void enforce(const std::vector<pid_t>& threads, std::size_t runnable);

private:
    /// Its own, while other sandboxes run.
    std::size_t core_;
    bool is_pinned_ = false;
    bool is_greedy_ = false;
};

} // namespace tracecmp::process
