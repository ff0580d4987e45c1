// The .NET SDK, used without a project file or NuGet: Roslyn's csc.dll and the runtime alone.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/process/child_process.hpp"

namespace tracecmp::toolchain {

/// What every program's runtimeconfig.json holds.
extern const std::string_view runtime_config;

struct Dotnet {
    std::filesystem::path root;
    /// The folder of csc.dll, and that of the reference assemblies.
    std::filesystem::path roslyn;
    std::filesystem::path references;

    /// How to run an assembly so that its allocations can be counted.
    [[nodiscard]] process::Launch launch(const std::filesystem::path& assembly,
                                         const std::vector<std::string>& arguments = {}) const;

    [[nodiscard]] std::vector<std::filesystem::path> reference_assemblies() const;

    /// Compiles every .cs file under `sources` into `assembly`, with warnings as errors. It can use
    /// only what it `refers_to`, which must include a class library.
    void compile(const std::filesystem::path& sources, const std::filesystem::path& assembly,
                 const std::vector<std::filesystem::path>& refers_to,
                 const std::vector<std::string>& options) const;
};

/// An SDK 10: the one that tracecmp installed, or else that in $DOTNET_ROOT or on PATH.
std::optional<Dotnet> find_dotnet();

/// The same, installed from conda-forge if there is none. Throws Trouble that says how to get one.
const Dotnet& require_dotnet();

} // namespace tracecmp::toolchain
