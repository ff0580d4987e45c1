#include "tools/process/process_group.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <string_view>
#include <system_error>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/process/scratch_folder.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::process {
namespace {

/// A fixed table, because a signal handler reads it. 0 is a free place.
constinit std::array<std::atomic<pid_t>, 64> groups{};

void clean_up_and_die(int signal) {
    for (const std::atomic<pid_t>& group : groups) {
        if (const pid_t leader = group.load(); leader != 0) kill(-leader, SIGKILL);
    }
    ScratchFolder::remove_all_now();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

std::vector<std::string> environment_for(const Launch& launch) {
    std::vector<std::string> entries;
    for (char* const* entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        if (!launch.environment.contains(std::string{text.substr(0, text.find('='))}))
            entries.emplace_back(text);
    }
    for (const auto& [name, value] : launch.environment)
        entries.push_back(fmt::format("{}={}", name, value));
    return entries;
}

/// Runs between vfork and exec, in the parent's memory, so it may only make system calls.
[[noreturn]] void become(char* const* arguments, char* const* environment, const char* folder,
                         pid_t parent, Descriptors descriptors) {
    setpgid(0, 0);
    // The child dies with us even if it closes the lifeline. Its own children need the lifeline.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(127);
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGTTOU, SIG_IGN); // Its group is in the background, and may show progress.
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);

    die_with_lifeline(fcntl(descriptors.lifeline, F_DUPFD, 4));

    const int lines_copy = fcntl(descriptors.lines, F_DUPFD_CLOEXEC, 4);
    dup2(descriptors.output, STDOUT_FILENO);
    dup2(descriptors.errors, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(lines_copy, 3);
    if (*folder != '\0' && chdir(folder) != 0) _exit(127);
    execve(arguments[0], arguments, environment);
    _exit(127);
}

/// fork would copy the page tables, and then each page that we write to. That takes longer than
/// many a child does. posix_spawn cannot tie the child's life to ours.
pid_t spawn(char* const* arguments, char* const* environment, const char* folder,
            Descriptors descriptors) {
    const pid_t parent = getpid();
    const pid_t child = vfork(); // NOLINT(bugprone-unsafe-functions): see above.
    if (child == 0) become(arguments, environment, folder, parent, descriptors);
    return child;
}

} // namespace

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(),
                           [](std::string& text) { return text.data(); });
    return pointers;
}

void die_with_lifeline(int lifeline) {
    // Signal-driven I/O: when it becomes readable, at its end, the group gets SIGKILL.
    fcntl(lifeline, F_SETOWN, -getpid());
    fcntl(lifeline, F_SETSIG, SIGKILL);
    fcntl(lifeline, F_SETFL, O_ASYNC);
}

void catch_fatal_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        struct sigaction before{};
        sigaction(signal, nullptr, &before);
        if (before.sa_handler == SIG_DFL) std::signal(signal, clean_up_and_die);
    }
}

pid_t start_group(const Launch& launch, Descriptors descriptors) {
    std::vector<std::string> arguments = launch.arguments;
    std::vector<std::string> environment = environment_for(launch);
    const std::vector<char*> argv = pointers_to(arguments);
    const std::vector<char*> envp = pointers_to(environment);
    static std::mutex starting; // So that two threads do not take the same place.
    const std::scoped_lock lock{starting};
    auto* const place =
        std::ranges::find(groups, 0, [](const auto& group) { return group.load(); });
    if (place == groups.end())
        throw Trouble{"no more than {} programs can run at once", groups.size()};
    catch_fatal_signals();
    // If whoever started us ignored this signal, the kernel would throw the child's status away.
    std::signal(SIGCHLD, SIG_DFL);

    const pid_t child = access(argv[0], X_OK) == 0
                            ? spawn(argv.data(), envp.data(), launch.folder.c_str(), descriptors)
                            : -1;
    if (child < 0)
        throw Trouble{"cannot run {}: {}", arguments[0], std::generic_category().message(errno)};
    *place = child;
    return child;
}

bool has_exited(pid_t leader) {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(leader), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

int end_group(pid_t leader) noexcept {
    kill(-leader, SIGKILL);
    for (std::atomic<pid_t>& group : groups) {
        if (group == leader) group = 0;
    }
    int status = 0;
    while (waitpid(leader, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

} // namespace tracecmp::process
