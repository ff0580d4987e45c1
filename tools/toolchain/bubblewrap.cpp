#include "tools/toolchain/bubblewrap.hpp"

#include <fstream>
#include <sstream>
#include <utility>

#include "tools/process/child_process.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/conda.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr const char* bubblewrap_spec = "tools/setup/bubblewrap.yml";
/// Older ones cannot limit the size of a tmpfs.
constexpr std::pair oldest_bubblewrap{0, 8};

std::optional<Bubblewrap> bubblewrap_at(const fs::path& program) {
    std::string name;
    std::string version;
    std::istringstream{joined(process::ask({{program, "--version"}}), " ")} >> name >> version;
    std::pair<int, int> numbers;
    char dot = 0;
    std::istringstream{version} >> numbers.first >> dot >> numbers.second;
    if (numbers < oldest_bubblewrap) return std::nullopt;
    return Bubblewrap{program, version};
}

} // namespace

std::optional<Bubblewrap> find_bubblewrap() {
    if (auto own = process::find_program("bwrap").and_then(bubblewrap_at)) return own;
    const auto prefix = installed_environment(bubblewrap_spec);
    return prefix ? bubblewrap_at(*prefix / "bin/bwrap") : std::nullopt;
}

Bubblewrap require_bubblewrap() {
    if (auto found = find_bubblewrap()) return *found;
    install_environment(bubblewrap_spec);
    if (auto found = find_bubblewrap()) return *found;
    throw Trouble{"the sandbox needs bubblewrap 0.8 or later: put its bwrap on PATH, or put "
                  "micromamba, mamba or conda there and tracecmp will install it"};
}

std::string how_to_allow_sandboxes(const fs::path& settings) {
    const auto setting = [&](const char* name) {
        std::string value;
        std::ifstream{settings / name} >> value;
        return value;
    };
    if (setting("user/max_user_namespaces") == "0")
        return "User namespaces are turned off. `sudo sysctl user.max_user_namespaces=10000` "
               "allows them.";
    if (setting("kernel/unprivileged_userns_clone") == "0")
        return "Only root may make a user namespace. `sudo sysctl "
               "kernel.unprivileged_userns_clone=1` allows it for all.";
    if (setting("kernel/apparmor_restrict_unprivileged_userns") == "1")
        return "AppArmor restricts user namespaces. Install the system's bubblewrap with its "
               "AppArmor profile, or run `sudo sysctl "
               "kernel.apparmor_restrict_unprivileged_userns=0`.";
    return "It needs user namespaces, and a /proc of its own. A container forbids those unless it "
           "is started with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
           "--security-opt systempaths=unconfined`.";
}

} // namespace tracecmp::toolchain
