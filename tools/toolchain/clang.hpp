// Clang, for --compiler clang alone. It compiles against GCC's standard library, and GCC links what
// it makes, so the two compilers differ in nothing but their own work.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tracecmp::toolchain {

struct Clang {
    std::filesystem::path program;
    /// "22.1.0"
    std::string version;
};

/// The machine's own if it is recent enough, or else the one that tracecmp installed.
/// TRACECMP_TOOLCHAIN=pinned skips the first, and =system the second.
std::optional<Clang> find_clang();

/// The same, installed from conda-forge if there is none. Throws Trouble that says how to get one.
const Clang& require_clang();

/// What points Clang at the headers of that GCC.
std::vector<std::string> flags_for_library_of(const std::filesystem::path& gcc);

} // namespace tracecmp::toolchain
