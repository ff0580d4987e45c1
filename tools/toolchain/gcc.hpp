// Finds a GCC 14 or later for an installed tracecmp, as the launcher does for a checkout: the
// machine's own, or else the pinned toolchain. TRACECMP_TOOLCHAIN=pinned skips the first, and
// =system the second.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tracecmp::toolchain {

struct Gcc {
    std::filesystem::path program;
    int major = 0;
    /// "15.3.0"
    std::string version;

    [[nodiscard]] bool accepts(const std::string& flag) const;
    /// Where one of its own libraries is, such as "libasan.so". Empty if it came without.
    [[nodiscard]] std::optional<std::filesystem::path> library(const std::string& name) const;
};

/// Empty if `program` is missing, is not GCC, or is too old.
std::optional<Gcc> gcc_at(const std::filesystem::path& program);

std::optional<Gcc> find_gcc();

/// The same, installed from conda-forge if there is none. Throws Trouble that says how to get one.
Gcc require_gcc();

/// The start of a sentence. Empty if $CXX is not set, or names a compiler that would do.
std::string why_cxx_is_unsuitable();

/// What TRACECMP_TOOLCHAIN allows.
bool may_install_compilers();
bool may_use_machines_compilers();

/// For an environment that was installed, and whose compiler does not run. Throws Trouble.
[[noreturn]] void refuse_broken_compiler(const std::filesystem::path& environment);

} // namespace tracecmp::toolchain
