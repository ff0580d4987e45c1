// The POSIX side of starting bubblewrap. It leads a session, so it has no terminal, and it gets
// nothing of this process's environment or descriptors.
#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "tools/process/descriptor.hpp"

namespace tracecmp::process {

class Session {
public:
    /// The program's descriptors are `given`, in order from 0, and after those a lifeline, as in
    /// process_group.hpp. Throws Trouble if it cannot be started.
    Session(std::vector<std::string> arguments, std::vector<int> given);
    ~Session() { end(); }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    [[nodiscard]] pid_t leader() const { return leader_; }

    /// Kills what is left, waits until it is gone, and gives the leader's status as a shell would.
    int end() noexcept;

private:
    pid_t leader_ = 0;
    Descriptor lifeline_;
    int status_ = 0;
};

} // namespace tracecmp::process
