#include "tools/process/sandbox/session.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <span>
#include <system_error>

#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/process/folder_names.hpp"
#include "tools/process/process_group.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::process {
namespace {

// All in this namespace runs between fork and exec, where only async-signal-safe calls are allowed.

constexpr rlim_t most_open_files = 1024;

[[noreturn]] void give_up(std::string_view why) {
    std::ignore = write(STDERR_FILENO, why.data(), why.size());
    _exit(127);
}

bool write_setting(const char* path, std::string_view value) {
    const Descriptor file{open(path, O_WRONLY | O_CLOEXEC)};
    return write(file.number(), value.data(), value.size()) > 0;
}

/// A sandbox that root starts has no privileges, but still owns root's files. So it could chmod the
/// machine's /dev/null, unless that is mounted read-only, which bubblewrap cannot do for a device.
bool make_devices_read_only() {
    // In a container, root may have the right to mount only in a user namespace.
    if (unshare(CLONE_NEWNS) != 0 && (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0 ||
                                      !write_setting("/proc/self/setgroups", "deny") ||
                                      !write_setting("/proc/self/uid_map", "0 0 1") ||
                                      !write_setting("/proc/self/gid_map", "0 0 1")))
        return false;
    if (mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) != 0) return false;
    const auto protect = [](const char* device) {
        return mount(device, device, nullptr, MS_BIND, nullptr) == 0 &&
               mount(nullptr, device, nullptr,
                     MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NOEXEC, nullptr) == 0;
    };
    return protect("/dev/null") && protect("/dev/urandom");
}

/// `given` becomes 0, 1, 2 and so on. Every other descriptor is closed.
void keep_only(std::span<int> given) {
    const int count = static_cast<int>(given.size());
    for (int& descriptor : given) descriptor = fcntl(descriptor, F_DUPFD, count);
    for (int place = 0; const int descriptor : given) {
        if (dup2(descriptor, place++) < 0) give_up("too many files are open");
    }
    const Descriptor listing{open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    for_each_name(listing.number(), [&](const char* name) {
        const auto number = static_cast<int>(std::strtol(name, nullptr, 10));
        if (number >= count && number != listing.number()) close(number);
    });
}

[[noreturn]] void become_leader(char* const* arguments, std::span<int> given, pid_t parent) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(127);
    keep_only(given);
    die_with_lifeline(static_cast<int>(given.size()) - 1);

    const sigset_t none{};
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    const rlimit nothing{0, 0};
    for (const auto resource : {RLIMIT_CORE, RLIMIT_NICE, RLIMIT_RTPRIO})
        setrlimit(resource, &nothing);
    const rlimit open_files{most_open_files, most_open_files};
    setrlimit(RLIMIT_NOFILE, &open_files);
    // Should the machine run out of memory, the kernel kills a sandbox before anything else.
    write_setting("/proc/self/oom_score_adj", "1000");
    if (getuid() == 0 && !make_devices_read_only()) give_up("no permission to make a namespace");

    const std::array<char*, 1> no_variables{};
    execve(arguments[0], arguments, no_variables.data());
    give_up("bubblewrap cannot be run");
}

} // namespace

Session::Session(std::vector<std::string> arguments, std::vector<int> given) {
    const auto fail = [] {
        return Trouble{"cannot start a sandbox: {}", std::generic_category().message(errno)};
    };
    // Not a pipe, which the program could open again through /proc, and so keep from ending.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw fail();
    lifeline_ = Descriptor{ends[0]};
    const Descriptor far_end{ends[1]};
    given.push_back(far_end.number());

    // bubblewrap does not wait for the sandbox's process 1, so that becomes our child.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGCHLD, SIG_DFL);
    const std::vector<char*> argv = pointers_to(arguments);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) throw fail();
    if (child == 0) become_leader(argv.data(), given, parent);
    leader_ = child;
}

int Session::end() noexcept {
    if (leader_ == 0) return status_;
    const pid_t leader = std::exchange(leader_, 0);
    kill(leader, SIGKILL); // It may not have made its group yet.
    const int status = end_group(leader);
    status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    // Process 1 is in the group, and is the last of the sandbox to end.
    while (waitpid(-leader, nullptr, 0) > 0 || errno == EINTR) continue;
    return status_;
}

} // namespace tracecmp::process
