#include "tools/subjects/script_subject.hpp"

#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/process/child_run.hpp"
#include "tools/subjects/user_file.hpp"
#include "tools/support/files.hpp"
#include "tools/support/utf8.hpp"
#include "tools/toolchain/dotnet.hpp"

namespace tracecmp::subjects {
namespace {

namespace fs = std::filesystem;
using trace::Json;

constexpr std::string_view kind = "scripts";
constexpr std::size_t folders_kept = 200;

/// The host gets a copy, so it compiles the very bytes that were hashed, and under a name that
/// JSON can carry. Roslyn decodes them.
std::string copy_in_cache(const fs::path& file, const std::string& bytes) {
    const std::string name = printable(file.filename().string());
    return process::cached_folder(
               kind, {name, bytes},
               [&](const fs::path& folder) { write_file(folder / name, bytes); }) /
           name;
}

/// Gives a folder with the assembly, and with the first source's text as Roslyn read it.
fs::path compile(const std::vector<std::string>& sources, const ScriptOptions& options) {
    Json request{{"command", "compile"},
                 {"sources", sources},
                 {"optimize", options.optimize == csharp::Optimize::on},
                 {"roslyn", toolchain::require_dotnet().roslyn},
                 {"references", toolchain::require_dotnet().references}};
    if (options.coroutine) request["coroutine"] = *options.coroutine;

    const std::string key = trace::json_text(request);
    const auto fill = [&](const fs::path& out) {
        request["output"] = out / "scripts.dll";
        request["listing"] = out / "listing";
        csharp::ask_host(request);
        process::prune_cache(kind, folders_kept);
    };
    return process::cached_folder(kind, {csharp::host_folder().native(), key}, fill);
}

} // namespace

trace::Subject script_subject(const std::vector<fs::path>& files, const ScriptOptions& options) {
    std::vector<std::string> copies;
    copies.reserve(files.size());
    for (const fs::path& file : files)
        copies.push_back(copy_in_cache(file, read_user_file(file, most_source_mebibytes)));
    const fs::path compiled = compile(copies, options);

    const auto start = [assembly = compiled / "scripts.dll", script = copies.front(),
                        options](const trace::Scenario& scenario) {
        Json request = csharp::host_request("trace", assembly, scenario);
        request["script"] = script;
        if (options.coroutine) request["coroutine"] = *options.coroutine;
        return std::make_unique<process::ChildRun>(csharp::host_launch(request));
    };
    return {{files.front().filename(),
             trace::Style::csharp,
             {files.front(), read_file(compiled / "listing")}},
            start,
            trace::Origin::user};
}

} // namespace tracecmp::subjects
