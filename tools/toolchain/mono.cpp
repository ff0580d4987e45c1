#include "tools/toolchain/mono.hpp"

#include <chrono>

#include "tools/process/cache.hpp"
#include "tools/process/child_process.hpp"
#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/conda.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr const char* mono_spec = "tools/setup/mono.yml";

/// Debian's Mono, for one, is older, and comes without Roslyn.
std::optional<Mono> mono_on_path() {
    const auto program = process::find_program("mono");
    if (!program) return std::nullopt;
    Mono mono{canonical(*program).parent_path().parent_path()};
    if (!exists(mono.program()) || !exists(mono.libraries() / "Microsoft.CodeAnalysis.CSharp.dll"))
        return std::nullopt;
    const std::vector<std::string> version = process::ask({{mono.program(), "--version=number"}});
    if (version.empty() || !version.front().starts_with("6.12.")) return std::nullopt;
    return mono;
}

Mono find_or_install_mono(Retry retry) {
    if (auto found = find_mono()) return *found;
    const fs::path failure = process::cache_root() / "env/mono.failed";
    if (retry == Retry::after_a_day && exists(failure) &&
        last_write_time(failure) > fs::file_time_type::clock::now() - std::chrono::days{1}) {
        throw Trouble{"Mono could not be installed the last time; `tracecmp doctor --install` "
                      "tries again"};
    }
    try {
        if (const auto prefix = install_environment(mono_spec)) return {*prefix};
    } catch (const Trouble&) {
        write_file(failure, "");
        throw;
    }
    throw Trouble{"Mono 6.12 is not installed: put its mono on PATH, or put micromamba, mamba or "
                  "conda there and tracecmp will install it"};
}

} // namespace

std::optional<Mono> find_mono() {
    if (const auto prefix = installed_environment(mono_spec)) return Mono{*prefix};
    return mono_on_path();
}

const Mono& require_mono(Retry retry) {
    static const Mono mono = find_or_install_mono(retry);
    return mono;
}

} // namespace tracecmp::toolchain
