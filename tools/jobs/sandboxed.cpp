#include "tools/jobs/sandboxed.hpp"

#include <algorithm>

#include "tools/jobs/sandboxed/launch.hpp"
#include "tools/jobs/sandboxed/warm_ups.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/bubblewrap.hpp"
#include "tools/toolchain/dotnet.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/toolchain/mono.hpp"

namespace tracecmp::jobs {
namespace {

namespace fs = std::filesystem;

constexpr int status_of_trouble = 2;
/// Otherwise jobs could fill the disk, by asking for ever more of them.
constexpr std::size_t most_particular_warm_ups = 24;

void try_sandbox(process::SandboxLaunch launch) {
    launch.arguments.emplace_back("--version");
    launch.caps = {};
    try {
        const process::SandboxExit exit = process::run_in_sandbox(launch);
        if (exit.status != 0)
            throw Trouble{"tracecmp does not start in its sandbox: {}", trimmed(exit.err)};
    } catch (const process::NoSandbox& refusal) {
        throw Trouble{"cannot make a sandbox ({}). {}", refusal.what(),
                      toolchain::how_to_allow_sandboxes()};
    }
}

} // namespace

Sandboxed::Sandboxed(const fs::path& program, std::vector<fs::path> hidden,
                     const process::Caps& caps)
    : common_{.bubblewrap = toolchain::require_bubblewrap().program,
              .view = {.hidden = std::move(hidden)},
              .caps = caps} {
    show_program(canonical(program), common_);
    try_sandbox(common_);
}

std::vector<std::string> Sandboxed::prepare() {
    std::vector<std::string> missing;
    const auto install = [&](std::string_view loss, void (*require)()) {
        try {
            require();
        } catch (const Trouble& trouble) {
            missing.push_back(fmt::format("{}: {}", loss, trouble.what()));
        }
    };
    install("C++ files will not run", [] { toolchain::require_kit(); });
    install("C# will not run", [] { toolchain::require_dotnet(); });
    install("C# will not run as in Unity",
            [] { toolchain::require_mono(toolchain::Retry::after_a_day); });
    install("C++ will not be lowered", [] { toolchain::require_pinned_clang(); });
    return missing;
}

void Sandboxed::add_warm_ups(const std::vector<WarmUp>& more) {
    for (const WarmUp& warm_up : more) {
        if (!std::ranges::contains(added_warm_ups_, warm_up.job, &WarmUp::job))
            added_warm_ups_.push_back(warm_up);
    }
}

std::vector<std::string> Sandboxed::warm_up(const std::stop_token& stop) const {
    std::vector<SandboxJob> all;
    for (const WarmUp& warm_up : added_warm_ups_) {
        if (warm_up.is_likely) all.push_back(warm_up.job);
    }
    for (const SandboxJob& job : usual_warm_ups()) {
        if (!std::ranges::contains(all, job)) all.push_back(job);
    }
    std::vector<std::string> failures;
    for (const SandboxJob& job : all) {
        const Warmth warmth = warm_cache_.warmed_by(launch_of(job), stop);
        if (stop.stop_requested()) break;
        if (!warmth.failure.empty()) {
            failures.push_back(fmt::format("could not warm up with `tracecmp {}`: {}",
                                           joined(job.arguments, " "), warmth.failure));
        }
    }
    return failures;
}

SandboxResult Sandboxed::run(const SandboxJob& job) const {
    process::SandboxLaunch launch = launch_of(job);
    for (const SandboxJob& warm_up : warm_ups_to_do(job))
        append(launch.view.readable, warm_cache_.warmed_by(launch_of(warm_up)).folders);

    auto [status, out, err, cap] = process::run_in_sandbox(launch);
    if (cap) {
        status = status_of_trouble;
        if (!err.empty() && !err.ends_with('\n')) err += '\n';
        err += fmt::format("tracecmp: {}\n", explain(*cap, launch.caps));
    }
    return {status, std::move(out), std::move(err), cap};
}

process::SandboxLaunch Sandboxed::launch_of(const SandboxJob& job) const {
    const std::scoped_lock lock{mutex_};
    if (!has_toolchains_) show_toolchains(common_);
    has_toolchains_ = true;

    process::SandboxLaunch launch = common_;
    append(launch.arguments, job.arguments);
    append(launch.view.readable, job.readable);
    launch.files = job.files;
    return launch;
}

std::vector<SandboxJob> Sandboxed::warm_ups_to_do(const SandboxJob& job) const {
    auto [all, particular] = warm_ups_for(job);
    for (const WarmUp& warm_up : added_warm_ups_) {
        if (warm_up.is_needed_by(job)) all.push_back(warm_up.job);
    }
    const std::scoped_lock lock{mutex_};
    for (const SandboxJob& warm_up : particular) {
        if (!std::ranges::contains(particular_warm_ups_, warm_up)) {
            if (particular_warm_ups_.size() == most_particular_warm_ups) continue;
            particular_warm_ups_.push_back(warm_up);
        }
        all.push_back(warm_up);
    }
    return all;
}

} // namespace tracecmp::jobs
