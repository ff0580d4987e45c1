#include "tools/subjects/script_subject.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/subjects/script_runtime.hpp"
#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::subjects {
namespace {

namespace fs = std::filesystem;
using csharp::Runtime;
using trace::Json;

struct Compiled {
    Attempt attempt;
    /// Holds the assembly, and the first source's text as Roslyn read it.
    fs::path folder;
};

Compiled compile_for(Runtime runtime, const std::vector<std::string>& sources,
                     const ScriptOptions& options) {
    Json request = csharp::compile_request(runtime, sources, options.optimize);
    if (options.coroutine) request["coroutine"] = *options.coroutine;

    const std::string key = trace::json_text(request);
    const auto fill = [&](const fs::path& out) {
        request["output"] = out / "scripts.dll";
        request["listing"] = out / "listing";
        Json replies = Json::object();
        for (const Json& reply : csharp::replies_of_host(runtime, request)) replies.update(reply);
        // An error that is not Roslyn's, such as a full disk, need not come again.
        if (replies.contains("error") && !replies.contains("errors"))
            throw Trouble{"{}", replies.value("error", "")};
        write_file(out / "replies.json", trace::json_text(replies));
        prune_script_cache();
    };
    const fs::path folder =
        process::cached_folder(script_cache, {csharp::host_folder(runtime).native(), key}, fill);
    const Json replies = trace::parse_json(read_file(folder / "replies.json"));
    return {attempt_in(replies), folder};
}

} // namespace

trace::Subject script_subject(const std::vector<fs::path>& files, const ScriptOptions& options) {
    const std::vector<std::string> copies = copies_in_cache(files);
    const csharp::RuntimeChoice choice = runtime_for(files, options.runtime, [&](Runtime runtime) {
        return compile_for(runtime, copies, options).attempt;
    });
    const fs::path compiled = compile_for(choice.runtime, copies, options).folder;

    const auto original_path = [files, copies](const std::string& path) {
        const auto copy = std::ranges::find(copies, path);
        return copy == copies.end() ? path : files.begin()[copy - copies.begin()].string();
    };
    const auto start = [choice, compiled, script = copies.front(), options,
                        original_path](const trace::Scenario& scenario) {
        Json request = csharp::host_request("trace", compiled / "scripts.dll", scenario);
        request["script"] = script;
        request["follow_update"] = options.follows_update;
        if (options.coroutine) request["coroutine"] = *options.coroutine;
        return csharp::start_host(choice, request, original_path);
    };
    return {{files.front().filename(),
             trace::Style::csharp,
             {files.front(), read_file(compiled / "listing")}},
            start,
            trace::Origin::user};
}

} // namespace tracecmp::subjects
