#include "tools/jobs/sandboxed.hpp"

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

/// Gives a sentence for each that cannot be had.
std::vector<std::string> install_toolchains() {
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

} // namespace

Sandboxed::Sandboxed(const fs::path& program, std::vector<fs::path> hidden,
                     const process::Caps& caps)
    : common_{.bubblewrap = toolchain::require_bubblewrap().program,
              .view = {.hidden = std::move(hidden)},
              .caps = caps} {
    show_program(canonical(program), common_);
    try_sandbox(common_);
}

std::vector<std::string> Sandboxed::prepare(std::vector<WarmUp> more) {
    course_warm_ups_ = std::move(more);
    std::vector<std::string> missing = install_toolchains();
    show_toolchains(common_);
    return missing;
}

std::vector<std::string> Sandboxed::warm_up(const std::stop_token& stop) const {
    std::vector<SandboxJob> all = mapped(course_warm_ups_, &WarmUp::job);
    append(all, usual_warm_ups());
    std::vector<std::string> failures;
    for (const SandboxJob& job : all) {
        const Warmth warmth = warm_cache_.warmed_by(launch_of(job, common_), stop);
        if (stop.stop_requested()) break;
        if (!warmth.failure.empty()) {
            failures.push_back(fmt::format("could not warm up with `tracecmp {}`: {}",
                                           joined(job.arguments, " "), warmth.failure));
        }
    }
    return failures;
}

SandboxResult Sandboxed::run(const SandboxJob& job) const {
    std::vector<SandboxJob> needed = warm_ups_for(job);
    for (const WarmUp& warm_up : course_warm_ups_) {
        if (warm_up.is_needed_by(job)) needed.push_back(warm_up.job);
    }
    process::SandboxLaunch launch = launch_of(job, common_);
    for (const SandboxJob& warm_up : needed)
        append(launch.view.readable, warm_cache_.warmed_by(launch_of(warm_up, common_)).folders);

    auto [status, out, err, cap] = process::run_in_sandbox(launch);
    if (cap) {
        status = status_of_trouble;
        if (!err.empty() && !err.ends_with('\n')) err += '\n';
        err += fmt::format("tracecmp: {}\n", explain(*cap, launch.caps));
    }
    return {status, std::move(out), std::move(err), cap};
}

} // namespace tracecmp::jobs
