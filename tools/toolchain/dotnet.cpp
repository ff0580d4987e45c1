#include "tools/toolchain/dotnet.hpp"

#include <algorithm>
#include <cstdlib>

#include "tools/support/trouble.hpp"
#include "tools/toolchain/conda.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr const char* dotnet_spec = "tools/setup/dotnet.yml";

/// The last by name of the folders for version 10; empty if there is none.
fs::path version_10_in(const fs::path& folder) {
    fs::path newest;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder, ignored}) {
        if (entry.path().filename().string().starts_with("10."))
            newest = std::max(newest, entry.path());
    }
    return newest;
}

std::optional<Dotnet> sdk_in(const fs::path& root) {
    const fs::path sdk = version_10_in(root / "sdk");
    const fs::path pack = version_10_in(root / "packs/Microsoft.NETCore.App.Ref");
    if (sdk.empty() || pack.empty()) return std::nullopt;
    return Dotnet{root, sdk / "Roslyn/bincore", pack / "ref/net10.0"};
}

std::vector<fs::path> files_under(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace

// Tiered compilation and the concurrent collector would allocate, or change code, in mid-run.
// Generation 0 is fixed at 16 MB: left to itself it grows until a benchmark never collects.
const std::string_view runtime_config = R"({"runtimeOptions": {
  "tfm": "net10.0",
  "framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"},
  "configProperties": {
    "System.Globalization.Invariant": true,
    "System.Runtime.TieredCompilation": false,
    "System.GC.Gen0Size": 16777216,
    "System.GC.Gen0MaxBudget": 16777216,
    "System.GC.Concurrent": false}}}
)";

process::Launch Dotnet::launch(const fs::path& assembly,
                               const std::vector<std::string>& arguments) const {
    process::Launch result{
        .arguments = {root / "dotnet", assembly},
        .environment = {{"DOTNET_ROOT", root},
                        {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"},
                        // Unity's Mono puts no object on the stack, so nor may the JIT.
                        {"DOTNET_JitObjectStackAllocation", "0"},
                        {"DOTNET_EnableDiagnostics", "0"}}};
    result.arguments.insert(result.arguments.end(), arguments.begin(), arguments.end());
    return result;
}

std::vector<fs::path> Dotnet::reference_assemblies() const {
    return files_under(references, ".dll");
}

void Dotnet::compile(const fs::path& sources, const fs::path& assembly,
                     const std::vector<fs::path>& refers_to,
                     const std::vector<std::string>& options) const {
    // csc splits an option's value at commas and spaces, unless it is quoted.
    const auto option = [](std::string_view name, const fs::path& path) {
        return fmt::format("-{}:\"{}\"", name, path.string());
    };
    std::vector<std::string> arguments{
        "-nologo",       "-noconfig", "-optimize+",           "-nullable:enable",
        "-warnaserror+", "-unsafe",   option("out", assembly)};
    arguments.insert(arguments.end(), options.begin(), options.end());
    for (const fs::path& reference : refers_to) arguments.push_back(option("r", reference));
    for (const fs::path& source : files_under(sources, ".cs"))
        arguments.push_back('"' + source.string() + '"');

    const process::Finished csc = process::run_to_end(launch(roslyn / "csc.dll", arguments));
    if (!csc.exit.succeeded()) {
        throw Trouble{"Roslyn could not build {}: {}", assembly.filename().string(),
                      csc.output.substr(0, csc.output.find('\n'))};
    }
}

std::optional<Dotnet> find_dotnet() {
    std::vector<fs::path> roots;
    if (const auto environment = installed_environment(dotnet_spec))
        roots.push_back(*environment / "lib/dotnet");
    if (const char* root = std::getenv("DOTNET_ROOT")) roots.emplace_back(root);
    if (const auto program = process::find_program("dotnet"))
        roots.push_back(canonical(*program).parent_path());
    for (const fs::path& root : roots) {
        if (auto sdk = sdk_in(root)) return sdk;
    }
    return std::nullopt;
}

const Dotnet& require_dotnet() {
    static const Dotnet sdk = [] {
        if (auto found = find_dotnet()) return *found;
        install_environment(dotnet_spec);
        if (auto found = find_dotnet()) return *found;
        throw Trouble{
            "C# needs the .NET SDK 10: put its dotnet on PATH, or put micromamba, mamba or "
            "conda there and tracecmp will install it"};
    }();
    return sdk;
}

} // namespace tracecmp::toolchain
