#include "tools/csharp/host.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/dotnet.hpp"

namespace tracecmp::csharp {

namespace fs = std::filesystem;
using trace::Json;

const fs::path& host_folder() {
    static const fs::path folder = [] {
        const toolchain::Dotnet& dotnet = toolchain::require_dotnet();
        const fs::path unity = process::unpacked("tools/csharp/unity/");
        const fs::path host = process::unpacked("tools/csharp/host/");
        return process::cached_folder(
            "csharp",
            {dotnet.roslyn.native(), toolchain::runtime_config, unity.native(), host.native()},
            [&](const fs::path& out) {
                dotnet.compile(unity, out / "UnityEngine.dll", {}, /*library=*/true);
                dotnet.compile(host, out / "host.dll",
                               {out / "UnityEngine.dll",
                                dotnet.roslyn / "Microsoft.CodeAnalysis.dll",
                                dotnet.roslyn / "Microsoft.CodeAnalysis.CSharp.dll"},
                               /*library=*/false);
            });
    }();
    return folder;
}

fs::path catalog_assembly(Optimize optimize) {
    const std::string folder = "lowered/csharp/effects/";
    const fs::path effects = process::unpacked(folder) / folder;
    const auto compile = [&](const fs::path& out) {
        std::vector<std::string> sources;
        for (const fs::directory_entry& entry : fs::directory_iterator{effects})
            sources.push_back(entry.path());
        std::ranges::sort(sources);
        ask_host({{"command", "compile"},
                  {"sources", sources},
                  {"output", out / "effects.dll"},
                  {"optimize", optimize == Optimize::on},
                  {"roslyn", toolchain::require_dotnet().roslyn},
                  {"references", toolchain::require_dotnet().references}});
    };
    const std::string_view mode = optimize == Optimize::on ? "optimized" : "debug";
    return process::cached_folder("csharp", {host_folder().native(), effects.native(), mode},
                                  compile) /
           "effects.dll";
}

Json host_request(const std::string& command, const fs::path& assembly,
                  const trace::Scenario& scenario) {
    Json request = trace::scenario_to_json(scenario);
    if (!scenario.stop_at) request.erase("stop_at");
    request["command"] = command;
    request["assembly"] = assembly;
    request["runaway_seconds"] = process::runaway_time().count();
    return request;
}

process::Launch host_launch(const Json& request) {
    process::Launch launch = toolchain::require_dotnet().launch(
        host_folder() / "host.dll", {process::request_file(trace::json_text(request))});
    // A compilation is not measured, and takes half the time if the JIT may be hasty.
    launch.environment["DOTNET_TieredCompilation"] = request.at("command") == "compile" ? "1" : "0";
    return launch;
}

std::vector<Json> ask_host(const Json& request) {
    const process::Finished host = process::run_to_end(host_launch(request));
    std::vector<Json> replies;
    for (const std::string& line : host.lines) {
        const Json& reply = replies.emplace_back(trace::parse_json(line));
        if (reply.contains("error")) throw Trouble{"{}", reply.value("error", "")};
    }
    if (!host.exit.succeeded())
        throw Trouble{"the C# host failed: {}", host.output.substr(0, host.output.find('\n'))};
    return replies;
}

} // namespace tracecmp::csharp
