// The two ways to compile and run C#, and all that differs between them on this side.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/process/child_process.hpp"

namespace tracecmp::csharp {

enum class Runtime : std::uint8_t {
    unity,  ///< C# 9 on Mono, which reports each object that is allocated.
    dotnet, ///< The newest C# on .NET, which reports only a total of bytes.
};

struct RuntimeChoice {
    Runtime runtime = Runtime::unity;
    /// Why it is dotnet, where unity would have been the default. Otherwise empty.
    std::string fallback;
};

/// For Unity's code: the runtime that was asked for, or else unity if Mono can be had.
RuntimeChoice choose_runtime(std::optional<Runtime> asked);

/// The folder of the Roslyn that compiles scripts for that runtime.
std::filesystem::path roslyn_folder(Runtime runtime);

/// The assemblies that a script may use.
std::vector<std::filesystem::path> class_library(Runtime runtime);

enum class Target : std::uint8_t { library, program };

/// Compiles a folder of tracecmp's own C#. That is too new for Mono's Roslyn, so the .NET SDK's
/// builds it for either runtime, and defines MONO for the one.
void build_assembly(Runtime runtime, const std::filesystem::path& sources,
                    const std::filesystem::path& assembly,
                    std::vector<std::filesystem::path> refers_to, Target target);

/// What a program is run for. A `trace` needs the profiler's module beside the assembly.
enum class Job : std::uint8_t { compile, trace, run, other };

process::Launch launch_program(Runtime runtime, Job job, const std::filesystem::path& assembly,
                               const std::vector<std::string>& arguments = {});

} // namespace tracecmp::csharp
