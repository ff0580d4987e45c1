#pragma once

#include <filesystem>

namespace tracecmp::testing {

/// The tracecmp program of this build.
std::filesystem::path program();
std::filesystem::path source_dir();
/// The CMake that made this build.
std::filesystem::path cmake();

} // namespace tracecmp::testing
