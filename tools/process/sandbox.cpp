#include "tools/process/sandbox.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "tools/process/process_group.hpp"
#include "tools/process/sandbox/call_filter.hpp"
#include "tools/process/sandbox/mounts.hpp"
#include "tools/process/sandbox/session.hpp"
#include "tools/process/sandbox/supervisor.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::process {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// A program can pass a cap by as much as it takes in this time.
constexpr std::chrono::milliseconds time_between_looks{20};

/// bubblewrap's arguments, with the descriptors that they name.
class Invocation {
public:
    /// The program starts when `gate` is closed at its other end.
    Invocation(const SandboxLaunch& launch, std::vector<int> standard_streams, int gate)
        : descriptors{std::move(standard_streams)} {
        add({"--unshare-all", "--unshare-user", "--die-with-parent", "--cap-drop", "ALL"});
        add({"--uid", "1000", "--gid", "1000", "--hostname", "sandbox"});
        add({"--seccomp", pass_text(call_filter()), "--block-fd", pass(gate)});
        add_own_file_system(launch.caps);
        append(options_, mount_arguments(launch.view));
        for (const auto& [path, text] : launch.files)
            add({"--perms", "0644", "--file", pass_text(text), place_of(path)});
        for (const auto& [name, value] : launch.environment) add({"--setenv", name, value});

        // The options go through a descriptor, since they are many.
        arguments = {launch.bubblewrap, "--args", pass_text(joined(options_, {"\0", 1}) + '\0')};
        // Process 1 keeps the lifeline, which Session puts after our descriptors.
        arguments.insert(arguments.end(), {"--sync-fd", fmt::to_string(descriptors.size()), "--"});
        append(arguments, launch.arguments);
    }

    std::vector<std::string> arguments;
    std::vector<int> descriptors;

private:
    /// All that it can write is on one tmpfs, which is its root. It has no /dev/zero, since a
    /// shared mapping of that is memory that the supervisor cannot see.
    void add_own_file_system(const Caps& caps) {
        add({"--size", fmt::to_string(file_system_bytes(caps)), "--tmpfs", "/"});
        // /proc/1/exe would lead to bubblewrap's own file, on a mount that is not read-only.
        add({"--proc", "/proc", "--tmpfs", "/proc/1", "--remount-ro", "/proc/1"});
        add({"--remount-ro", "/proc", "--dir", "/tmp", "--dir", "/dev/shm"});
        for (const char* device : {"/dev/null", "/dev/urandom"})
            add({"--dev-bind", device, device});
        add({"--symlink", "urandom", "/dev/random", "--symlink", "/proc/self/fd", "/dev/fd"});
        for (int number = 0; const char* name : {"/dev/stdin", "/dev/stdout", "/dev/stderr"})
            add({"--symlink", fmt::format("fd/{}", number++), name});
        add({"--dir", std::string{sandbox_folder}, "--chdir", std::string{sandbox_folder}});
    }

    /// bubblewrap writes the file while the machine's own are still within its reach.
    static fs::path place_of(const std::string& name) {
        const fs::path path = name;
        if (!path.has_filename() || path.is_absolute() || name.contains('\0') ||
            std::ranges::contains(path, fs::path{".."}))
            throw Trouble{"a job cannot have a file called '{}'", name};
        return sandbox_folder / path;
    }

    void add(std::initializer_list<std::string> words) { append(options_, words); }

    /// Gives the number that it will have in bubblewrap.
    std::string pass(int descriptor) {
        descriptors.push_back(descriptor);
        return fmt::to_string(descriptors.size() - 1);
    }

    std::string pass_text(std::string_view text) {
        const int file = texts_.emplace_back(memfd_create("sandbox", MFD_CLOEXEC)).number();
        if (pwrite(file, text.data(), text.size(), 0) != std::ssize(text))
            throw Trouble{"cannot fill a sandbox: {}", std::generic_category().message(errno)};
        return pass(file);
    }

    std::vector<std::string> options_;
    std::vector<Descriptor> texts_;
};

/// Reads what there is, waiting that long for it. Says whether anything came.
bool collect(Pipe& out, Pipe& err, int milliseconds, SandboxExit& exit) {
    std::array<pollfd, 2> pipes{
        {{out.reading.number(), POLLIN, 0}, {err.reading.number(), POLLIN, 0}}};
    if (poll(pipes.data(), pipes.size(), milliseconds) <= 0) return false;
    const bool got_out = pipes[0].revents != 0 && out.reading.read_some(exit.out);
    const bool got_err = pipes[1].revents != 0 && err.reading.read_some(exit.err);
    return got_out || got_err;
}

} // namespace

SandboxExit run_in_sandbox(const SandboxLaunch& launch, const std::stop_token& stop) {
    Pipe in;
    Pipe out;
    Pipe err;
    Pipe gate;
    const Invocation invocation{launch,
                                {in.reading.number(), out.writing.number(), err.writing.number()},
                                gate.reading.number()};
    Session session{invocation.arguments, invocation.descriptors};
    for (Pipe* pipe : {&in, &out, &err}) pipe->writing.close();
    Supervisor supervisor{session.leader(), launch.caps};

    SandboxExit exit;
    const std::size_t most_output = launch.caps.output_bytes;
    const auto has_flooded = [&] { return exit.out.size() + exit.err.size() > most_output; };
    const auto deadline = Clock::now() + launch.caps.time;
    auto next_look = Clock::now();
    while (!exit.cap && !has_flooded() && !has_exited(session.leader())) {
        const bool is_running = !gate.writing.is_open() && out.reading.is_open();
        collect(out, err, is_running ? static_cast<int>(time_between_looks.count()) : 3, exit);
        if (Clock::now() > deadline || stop.stop_requested()) {
            exit.cap = Cap::time;
        } else if (gate.writing.is_open()) {
            // The program waits until it can be measured.
            if (supervisor.find_file_system()) gate.writing.close();
        } else if (Clock::now() >= next_look) {
            exit.cap = supervisor.look();
            next_look = Clock::now() + time_between_looks * 3 / 4;
        }
    }
    exit.status = session.end();
    while (collect(out, err, 0, exit)) continue;

    if (!exit.cap && gate.writing.is_open()) throw NoSandbox{trimmed(exit.err)};
    if (!exit.cap) exit.cap = has_flooded() ? Cap::output : supervisor.look();
    exit.err.resize(std::min(exit.err.size(), most_output));
    exit.out.resize(std::min(exit.out.size(), most_output - exit.err.size()));
    return exit;
}

} // namespace tracecmp::process
