#include "tools/jobs/sandboxed/launch.hpp"

#include "tools/process/cache.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/dotnet.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/toolchain/mono.hpp"

namespace tracecmp::jobs {
namespace {

namespace fs = std::filesystem;
using process::SandboxLaunch;

/// Where the loader finds them, by its own account: "\tlibm.so.6 => /lib/libm.so.6 (0x7f00)".
std::vector<fs::path> libraries_of(const fs::path& program) {
    std::vector<fs::path> libraries;
    for (const std::string& line : process::ask(
             {.arguments = {program}, .environment = {{"LD_TRACE_LOADED_OBJECTS", "1"}}})) {
        if (const std::size_t start = line.find('/'); start != std::string::npos)
            libraries.emplace_back(line.substr(start, line.rfind(" (") - start));
    }
    return libraries;
}

void show_on_path(const fs::path& program, SandboxLaunch& launch) {
    launch.view.readable.push_back(program);
    std::string& path = launch.environment["PATH"];
    path += (path.empty() ? "" : ":") + program.parent_path().string();
}

/// One that tools/setup/conda-env has made is shown whole. Any other, such as /usr/local, may also
/// hold what is not the toolchain's.
void show_prefix(const fs::path& prefix, SandboxLaunch& launch) {
    std::vector<fs::path>& readable = launch.view.readable;
    if (exists(prefix / ".complete")) {
        readable.push_back(prefix);
        return;
    }
    for (const char* part : {"bin", "include", "lib", "lib64", "libexec", "etc/mono"})
        readable.push_back(prefix / part);
    for (const fs::path& part : fs::directory_iterator{prefix}) {
        if (part.filename().native().contains("-linux-")) readable.push_back(part); // A target's.
    }
}

void show_compiler(const fs::path& compiler, SandboxLaunch& launch) {
    show_on_path(compiler, launch);
    show_prefix(canonical(compiler).parent_path().parent_path(), launch);
}

void show_gcc(const toolchain::Gcc& gcc, SandboxLaunch& launch) {
    show_compiler(gcc.program, launch);
    launch.environment["CXX"] = gcc.program;
    for (const char* name : {"as", "ld", "nm", "addr2line"}) {
        if (const auto tool = gcc.tool(name)) show_compiler(*tool, launch);
    }
    // A compiler that brings no C library uses the system's.
    if (joined(process::ask({{gcc.program, "-print-sysroot"}}), "").size() <= 1)
        show_prefix("/usr", launch);
    for (const fs::path argument : toolchain::require_kit().link_arguments) {
        if (argument.is_absolute() && is_regular_file(argument))
            launch.view.readable.push_back(argument);
    }
}

} // namespace

void show_program(const fs::path& program, SandboxLaunch& launch) {
    launch.arguments = {program};
    std::vector<fs::path>& readable = launch.view.readable;
    readable = {program, program.parent_path().parent_path() / "lib/tracecmp", "/etc/ld.so.cache"};
    for (const fs::path& library : libraries_of(program)) {
        readable.push_back(library);
        // The toolchains need other libraries of the system's, which lie beside these.
        if (library.filename().native().starts_with("libc.so"))
            readable.push_back(library.parent_path());
    }
    launch.view.hidden.push_back(process::cache_root());

    // The cache has the same path as outside, because its keys hold paths.
    launch.environment = {{"TRACECMP_CACHE", process::cache_root()}, {"HOME", "/tmp"}};
    launch.environment["ASAN_OPTIONS"] = "detect_leaks=0"; // That needs ptrace, which is refused.
    for (const char* setting : {"TRACECMP_TOOLCHAIN", "TRACECMP_FRAME_SECONDS",
                                "TRACECMP_MEMORY_MIB", "TRACECMP_RUNAWAY_SECONDS"}) {
        if (const std::string value = environment(setting); !value.empty())
            launch.environment[setting] = value;
    }
}

void show_toolchains(SandboxLaunch& launch) {
    if (const auto gcc = toolchain::find_kit_compiler()) show_gcc(*gcc, launch);
    if (const auto clang = toolchain::find_clang()) show_compiler(clang->program, launch);
    if (const auto clang = toolchain::find_pinned_clang()) show_compiler(clang->program, launch);
    if (const auto mono = toolchain::find_mono()) {
        show_compiler(mono->prefix / "bin/mono", launch);
        for (const char* locale : {"/usr/lib/locale/C.utf8", "/usr/lib/locale/C.UTF-8"})
            launch.view.readable.emplace_back(locale);
    }
    if (const auto dotnet = toolchain::find_dotnet()) {
        launch.environment["DOTNET_ROOT"] = dotnet->root;
        // Otherwise it keeps its code in a memfd, which the sandbox refuses.
        launch.environment["DOTNET_EnableWriteXorExecute"] = "0";
        launch.view.readable.push_back(dotnet->root);
        if (const fs::path prefix = dotnet->root.parent_path().parent_path();
            exists(prefix / "conda-meta"))
            show_prefix(prefix, launch);
    }
    // For tools/setup/conda-env, which finds the toolchains in the cache.
    for (const char* name : {"bash", "cksum", "head"}) {
        if (const auto program = process::find_program(name)) show_on_path(*program, launch);
    }
}

} // namespace tracecmp::jobs
