// The mechanism, with the probe as its program. sandboxed_test.cpp has what a real job sees.
#include "tools/process/sandbox.hpp"

#include <csignal>
#include <thread>

#include <catch2/generators/catch_generators.hpp>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/probe.hpp"
#include "tools/jobs/sandboxed/launch.hpp"
#include "tools/toolchain/bubblewrap.hpp"

namespace tracecmp::testing::sandbox_test {

namespace fs = std::filesystem;
using process::Cap;

namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
/// The probe is stopped long before this, unless the guard is broken.
constexpr const char* until_stopped = "wait-ms 50000";

process::SandboxLaunch launch_of_probe(const Words& orders) {
    process::SandboxLaunch launch{.bubblewrap = toolchain::require_bubblewrap().program,
                                  .files = {{"orders", joined(orders, "\n")}}};
    jobs::show_program(probe_program(), launch);
    return launch;
}

std::string probe_inside(const Words& orders, const process::View& more = {}) {
    process::SandboxLaunch launch = launch_of_probe(orders);
    append(launch.view.readable, more.readable);
    append(launch.view.hidden, more.hidden);
    return run_in_sandbox(launch).out;
}

struct Load {
    Words orders;
    Cap cap = Cap::time;
    process::Caps lowered;
};

} // namespace

TEST_CASE("A sandbox refuses the system calls that would get around its caps",
          "[sandbox][elsewhere]") {
    Words orders{"namespace", "session", "trace", "lease", "memfd", "segment", "share 5", "parent"};
    // Root owns that device, even with no privileges.
    if (getuid() == 0) orders.emplace_back("chmod /dev/null");
    CHECK(probe_outside(orders) == all_answered("yes", orders));
    CHECK(probe_inside(orders) == all_answered("no", orders));

    const Words allowed{"share 4", "change /dev/null", "read /dev/urandom", "create /tmp/own"};
    CHECK(probe_inside(allowed) == all_answered("yes", allowed));
}

TEST_CASE("A sandbox shows a folder by its links, read-only, and without what is hidden",
          "[sandbox][elsewhere]") {
    const Folder folder;
    for (const char* name :
         {"real place/shown", "real place/class/key", "real place/class/course/a", "beside"})
        folder.write(name, "");
    create_symlink(fs::path{"real place"}, folder / "link");
    const auto order = [&](const std::string& verb, const char* name) {
        return verb + ' ' + (folder / name).string();
    };
    const process::View view{.readable = {folder / "link", folder / "link/class/course"},
                             .hidden = {folder / "link/class"}};

    const Words allowed{order("read", "link/shown"), order("read", "real place/shown"),
                        order("read", "link/class/course/a")};
    CHECK(probe_inside(allowed, view) == all_answered("yes", allowed));
    const Words forbidden{order("read", "link/class/key"), order("read", "beside"),
                          order("change", "link/shown"), order("chmod", "link/shown"),
                          order("create", "link/class/course/b")};
    CHECK(probe_inside(forbidden, view) == all_answered("no", forbidden));
    CHECK(probe_outside(forbidden) == all_answered("yes", forbidden));
}

TEST_CASE("A sandbox takes no file that would lie outside its folder", "[sandbox][elsewhere]") {
    const std::string name = GENERATE("../up", "a/../../up", "/top", "folder/", "");
    process::SandboxLaunch launch = launch_of_probe({});
    launch.files[name] = "text";
    CHECK_THROWS_WITH(run_in_sandbox(launch), ContainsSubstring("cannot have a file called"));
}

TEST_CASE("Each cap stops a load that runs to its end under the usual caps",
          "[sandbox][elsewhere]") {
    const process::Caps little_memory{.memory_bytes = 16 * mebibyte};
    const Load load = GENERATE_COPY(values<Load>({
        {{"wait-ms 300"}, Cap::time, {.time = process::Seconds{0.2}}},
        {{"allocate 32"}, Cap::memory, little_memory},
        {{"allocate 4", "processes 8"}, Cap::memory, little_memory},
        {{"store 32"}, Cap::memory, little_memory},
        {{"hide-shared 32"}, Cap::memory, little_memory},
        {{"end-first-thread", "allocate 32"}, Cap::memory, little_memory},
        {{"threads 20"}, Cap::processes, {.processes = 10}},
        {{"processes 20"}, Cap::processes, {.processes = 10}},
        {{"store 8"}, Cap::disk, {.disk_bytes = 4 * mebibyte}},
        {{"files 400"}, Cap::disk, {.files = 200}},
        {{"print 3"}, Cap::output, {.output_bytes = mebibyte}},
    }));
    INFO(joined(load.orders, ", "));
    process::SandboxLaunch launch = launch_of_probe(load.orders);
    launch.files["orders"] += "\nwait-ms 50";
    const process::SandboxExit free = run_in_sandbox(launch);
    CHECK_FALSE(free.cap);
    CHECK(free.out.ends_with("yes " + load.orders.back() + "\nyes wait-ms 50\n"));

    launch.caps = load.lowered;
    launch.files["orders"] += std::string{"\n"} + until_stopped;
    const process::SandboxExit stopped = run_in_sandbox(launch);
    CHECK(stopped.cap == load.cap);
    CHECK(stopped.out.size() + stopped.err.size() <= launch.caps.output_bytes);
}

TEST_CASE("A sandbox with many busy threads is kept to one core, where it gives way",
          "[sandbox][elsewhere]") {
    CHECK(probe_inside({"wait-ms 100", "demoted 0"}).ends_with("no demoted 0\n"));
    CHECK(probe_inside({"spinners 12", "demoted 50"}).ends_with("yes demoted 50\n"));
}

TEST_CASE("A sandbox dies with the process that made it, even after kill -9",
          "[sandbox][elsewhere]") {
    const Folder folder;
    folder.write("lock", "");
    const auto orders = [&](const char* wait) {
        return Words{"leave-group", "lock " + (folder / "lock").string(),
                     "create " + (folder / "started").string(), wait,
                     "create " + (folder / "survived").string()};
    };
    process::SandboxLaunch launch = launch_of_probe(orders(until_stopped));
    launch.view.writable = {folder / ""};

    const pid_t server = fork();
    if (server == 0) _exit(run_in_sandbox(launch).status);
    while (!exists(folder / "started")) {
        REQUIRE(waitpid(server, nullptr, WNOHANG) == 0);
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    kill(server, SIGKILL);
    waitpid(server, nullptr, 0);
    // The probe holds the lock for as long as it lives.
    flock(process::Descriptor{open((folder / "lock").c_str(), O_RDONLY)}.number(), LOCK_EX);
    CHECK_FALSE(exists(folder / "survived"));

    launch.files["orders"] = joined(orders("wait-ms 0"), "\n");
    run_in_sandbox(launch);
    CHECK(exists(folder / "survived"));
}

TEST_CASE("The advice on sandboxes names the setting that forbids them", "[sandbox][elsewhere]") {
    const Folder settings;
    const auto advice = [&] { return toolchain::how_to_allow_sandboxes(settings / ""); };
    CHECK_THAT(advice(), ContainsSubstring("A container forbids"));
    settings.write("kernel/apparmor_restrict_unprivileged_userns", "1\n");
    CHECK_THAT(advice(), ContainsSubstring("apparmor_restrict_unprivileged_userns=0"));
    settings.write("kernel/unprivileged_userns_clone", "0\n");
    CHECK_THAT(advice(), ContainsSubstring("unprivileged_userns_clone=1"));
    settings.write("user/max_user_namespaces", "0\n");
    CHECK_THAT(advice(), ContainsSubstring("max_user_namespaces=10000"));
}

} // namespace tracecmp::testing::sandbox_test
