#include "tools/toolchain/clang.hpp"

#include <sstream>

#include "tools/process/child_process.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/conda.hpp"
#include "tools/toolchain/gcc.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr const char* clang_spec = "tools/setup/clang.yml";
/// The oldest that is accepted. Only the one that clang.yml names is tested.
constexpr int oldest_clang = 19;

std::optional<Clang> clang_at(const fs::path& program) {
    const std::vector<std::string> version = process::ask({{program, "-dumpversion"}});
    if (version.empty()) return std::nullopt;
    int major = 0;
    std::istringstream{version.back()} >> major;
    if (major < oldest_clang) return std::nullopt;
    return Clang{program, version.back()};
}

std::optional<Clang> clang_in(const fs::path& environment) {
    return clang_at(environment / "bin/clang++");
}

Clang install_clang() {
    const auto environment =
        may_install_compilers() ? install_environment(clang_spec) : std::nullopt;
    if (!environment) {
        throw Trouble{"--compiler clang needs Clang {} or later: put its clang++ on PATH, or {} "
                      "and tracecmp will install it",
                      oldest_clang,
                      may_install_compilers() ? "put micromamba, mamba or conda there"
                                              : "unset TRACECMP_TOOLCHAIN"};
    }
    if (auto clang = clang_in(*environment)) return *clang;
    refuse_broken_compiler(*environment);
}

} // namespace

std::optional<Clang> find_clang() {
    if (may_use_machines_compilers()) {
        for (const char* name :
             {"clang++", "clang++-22", "clang++-21", "clang++-20", "clang++-19"}) {
            if (auto clang = process::find_program(name).and_then(clang_at)) return clang;
        }
    }
    return may_install_compilers() ? installed_environment(clang_spec).and_then(clang_in)
                                   : std::nullopt;
}

const Clang& require_clang() {
    static const Clang clang = [] {
        const std::optional<Clang> found = find_clang();
        return found ? *found : install_clang();
    }();
    return clang;
}

std::vector<std::string> flags_for_library_of(const fs::path& gcc) {
    const auto answer_to = [&](const std::string& question) {
        const std::vector<std::string> lines = process::ask({{gcc, question}});
        return lines.empty() ? "" : lines.back();
    };
    const fs::path libgcc = answer_to("-print-libgcc-file-name");
    std::vector<std::string> flags{"--no-default-config", "--target=" + answer_to("-dumpmachine"),
                                   "--gcc-install-dir=" + libgcc.parent_path().string()};
    if (const std::string sysroot = answer_to("-print-sysroot"); !sysroot.empty())
        flags.push_back("--sysroot=" + sysroot);
    return flags;
}

} // namespace tracecmp::toolchain
