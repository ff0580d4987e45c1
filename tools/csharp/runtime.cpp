#include "tools/csharp/runtime.hpp"

#include <fmt/format.h>

#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/dotnet.hpp"
#include "tools/toolchain/mono.hpp"

namespace tracecmp::csharp {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> mono_libraries(std::initializer_list<std::string_view> names) {
    return mapped(names, [](std::string_view name) {
        return toolchain::require_mono().libraries() / fmt::format("{}.dll", name);
    });
}

process::Launch launch_on_mono(Job job, const fs::path& assembly) {
    process::Launch launch{.arguments = {toolchain::require_mono().program()},
                           // A crash should leave no files behind, and start no debugger.
                           .environment = {{"MONO_CRASH_NOFILE", "1"},
                                           {"MONO_DEBUG", "no-gdb-backtrace"},
                                           {"MONO_ENV_OPTIONS", ""},
                                           {"MONO_PATH", toolchain::require_mono().libraries()},
                                           {"LC_ALL", "C.UTF-8"}}};
    // Most of a compilation's time goes to the JIT, and most of a trace's. So it leaves out these
    // passes, which neither add nor remove an allocation.
    if (job == Job::compile || job == Job::trace) {
        launch.arguments.emplace_back("--optimize=-inline,-linears,-deadce,-consprop,-copyprop,"
                                      "-alias-analysis,-branch,-peephole,-loop,-cmov,-exception");
    }
    if (job == Job::trace || job == Job::run) {
        // An inlined method is not on the stack, where the profiler looks for lines. Precompiled
        // code makes its string literals when it first runs, which would be charged to the script.
        launch.arguments.insert(launch.arguments.end(),
                                {"--debug", "--optimize=-inline,-aot", "--profile=tracecmp"});
        launch.environment["LD_LIBRARY_PATH"] = assembly.parent_path();
    }
    launch.arguments.push_back(assembly);
    return launch;
}

process::Launch launch_on_dotnet(Job job, const fs::path& assembly) {
    process::Launch launch = toolchain::require_dotnet().launch(assembly);
    // A compilation is not measured, and takes half the time if the JIT may be hasty.
    launch.environment["DOTNET_TieredCompilation"] = job == Job::compile ? "1" : "0";
    // A trace reads lines from the stack, but has to allocate as optimised code does.
    if (job == Job::trace)
        launch.environment.insert({{"DOTNET_JitNoInline", "1"}, {"DOTNET_TailCallOpt", "0"}});
    return launch;
}

} // namespace

RuntimeChoice choose_runtime(std::optional<Runtime> asked) {
    if (asked) return {*asked};
    toolchain::require_dotnet(); // Either runtime needs its compiler.
    static const RuntimeChoice usual = []() -> RuntimeChoice {
        try {
            toolchain::require_mono(toolchain::Retry::after_a_day);
            return {Runtime::unity};
        } catch (const Trouble& trouble) {
            return {Runtime::dotnet, trouble.what()};
        }
    }();
    return usual;
}

fs::path roslyn_folder(Runtime runtime) {
    return runtime == Runtime::unity ? toolchain::require_mono().libraries()
                                     : toolchain::require_dotnet().roslyn;
}

std::vector<fs::path> class_library(Runtime runtime) {
    if (runtime == Runtime::dotnet) return toolchain::require_dotnet().reference_assemblies();
    return mono_libraries(
        {"mscorlib", "System", "System.Core", "System.Numerics", "System.Xml", "System.Xml.Linq"});
}

void build_assembly(Runtime runtime, const fs::path& sources, const fs::path& assembly,
                    std::vector<fs::path> refers_to, Target target) {
    std::vector<std::string> options{target == Target::library ? "-target:library" : "-target:exe"};
    append(refers_to, class_library(runtime));
    if (runtime == Runtime::unity) {
        options.emplace_back("-define:MONO");
        append(refers_to, mono_libraries({"System.Json", "System.Reflection.Metadata",
                                          "System.Collections.Immutable", "Facades/netstandard",
                                          "Facades/System.Runtime"}));
    }
    toolchain::require_dotnet().compile(sources, assembly, refers_to, options);
    if (runtime == Runtime::dotnet && target == Target::program) {
        write_file(fs::path{assembly}.replace_extension(".runtimeconfig.json"),
                   toolchain::runtime_config);
    }
}

process::Launch launch_program(Runtime runtime, Job job, const fs::path& assembly,
                               const std::vector<std::string>& arguments) {
    process::Launch launch =
        runtime == Runtime::unity ? launch_on_mono(job, assembly) : launch_on_dotnet(job, assembly);
    append(launch.arguments, arguments);
    return launch;
}

} // namespace tracecmp::csharp
