#include "tools/subjects/script_subject.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/subjects/pasted_code.hpp"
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
                     const ScriptOptions& options, Output output) {
    Json request = csharp::compile_request(runtime, sources, options.optimize);
    if (options.coroutine) request["coroutine"] = *options.coroutine;
    if (output != Output::script)
        request["watch"] = output == Output::program ? "program" : "iterators";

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

CompiledScript compile_script(const std::vector<fs::path>& files, const ScriptOptions& options,
                              Output output) {
    const std::vector<std::string> copies = copies_in_cache(files);
    const csharp::RuntimeChoice choice = runtime_for(files, options.runtime, [&](Runtime runtime) {
        return compile_for(runtime, copies, options, output).attempt;
    });
    const fs::path folder = compile_for(choice.runtime, copies, options, output).folder;
    return {choice,
            folder / "scripts.dll",
            {files.front(), without_class_around(read_file(folder / "listing"))},
            copies};
}

trace::Subject script_subject(const std::vector<fs::path>& files, const ScriptOptions& options) {
    const CompiledScript compiled = compile_script(files, options, Output::script);
    const auto original_path = [files, copies = compiled.copies](const std::string& path) {
        const auto copy = std::ranges::find(copies, path);
        return copy == copies.end() ? path : files.begin()[copy - copies.begin()].string();
    };
    const auto start = [compiled, options, original_path](const trace::Scenario& scenario) {
        Json request = csharp::host_request("trace", compiled.assembly, scenario);
        request["script"] = compiled.copies.front();
        request["follow_update"] = options.follows_update;
        if (options.coroutine) request["coroutine"] = *options.coroutine;
        return csharp::start_host(compiled.choice, request, original_path);
    };
    return {{files.front().filename(), trace::Style::csharp, compiled.source},
            start,
            trace::Origin::user};
}

} // namespace tracecmp::subjects
