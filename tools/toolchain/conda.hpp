// Toolchains from conda-forge, set up by the same script that the launcher uses.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tracecmp::toolchain {

// `spec` is the path of an embedded environment file, such as "tools/setup/dotnet.yml".

/// The environment's folder, if it is already in the cache.
std::optional<std::filesystem::path> installed_environment(const std::string& spec);

/// Creates it first if need be, with progress on stderr. Empty if there is no micromamba, mamba
/// or conda to do that with; throws Trouble if one of them fails.
std::optional<std::filesystem::path> install_environment(const std::string& spec);

} // namespace tracecmp::toolchain
