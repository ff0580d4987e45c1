#include "tools/subjects/script_subject.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/project/project_scripts.hpp"
#include "tools/subjects/script_runtime.hpp"
#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/diagnostics.hpp"

namespace tracecmp::subjects {
namespace {

namespace fs = std::filesystem;
using csharp::Runtime;
using trace::Json;

struct Compiled {
    Json replies;
    /// Holds the assembly, and the first source's text as Roslyn read it.
    fs::path folder;
};

Compiled compile_for(Runtime runtime, const ScriptSources& sources, const ScriptOptions& options,
                     Output output) {
    Json request = sources.request(runtime, options.optimize);
    if (options.coroutine) request["coroutine"] = *options.coroutine;
    if (output != Output::script)
        request["watch"] = output == Output::program ? "program" : "iterators";

    const std::string key = trace::json_text(request);
    const auto fill = [&](const fs::path& out) {
        request["output"] = out / "scripts.dll";
        request["listing"] = out / "listing";
        request["check_nesting"] = options.checks_nesting;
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
    return {trace::parse_json(read_file(folder / "replies.json")), folder};
}

void throw_first_error(const Json& replies, const ScriptSources& sources) {
    const Json errors = replies.value("errors", Json::array());
    if (errors.empty()) return;
    throw toolchain::CompileError{{errors[0].value("place", ""), 0, errors[0].value("text", "")},
                                  sources.diagnostics_in(replies)};
}

} // namespace

CompiledScript compile_script(const std::vector<fs::path>& files, const ScriptOptions& options,
                              Output output) {
    const ScriptSources sources{files, options};
    std::map<Runtime, Compiled> attempts;
    const csharp::RuntimeChoice choice =
        runtime_for(sources, options.runtime, [&](Runtime runtime) {
            attempts[runtime] = compile_for(runtime, sources, options, output);
            if (options.refuses_errors) throw_first_error(attempts[runtime].replies, sources);
            return attempts[runtime].replies;
        });
    const auto& [replies, folder] = attempts.at(choice.runtime);
    return {choice,
            folder / "scripts.dll",
            {files.front(), sources.pasted.value_or(read_file(folder / "listing"))},
            sources.copies,
            std::make_shared<const Json>(replies),
            sources.diagnostics_in(replies)};
}

ScriptSubject script_subject(const std::vector<fs::path>& files, const ScriptOptions& options) {
    const CompiledScript compiled = compile_script(files, options, Output::script);
    std::vector<std::string> notices = options.notices;
    if (options.project)
        notices.insert(notices.begin(), project::files_taken(*options.project, *compiled.replies));

    std::map<std::string, std::string> originals;
    for (std::size_t i = 0; i < files.size(); ++i) originals[compiled.copies[i]] = files[i];
    for (const Json& path : compiled.replies->value("taken", Json::array()))
        originals[path] = files.front().is_absolute() ? path.get<std::string>()
                                                      : proximate(path.get<fs::path>()).native();
    const auto original_path = [originals](const std::string& path) {
        return originals.contains(path) ? originals.at(path) : path;
    };

    const auto start = [=](const trace::Scenario& scenario) {
        Json request = csharp::host_request("trace", compiled.assembly, scenario);
        request["hand_over"] = options.hands_over;
        request["script"] = compiled.copies.front();
        request["follow_update"] = options.follows_update || scenario.follows_update;
        // A package's systems never end. Only the flag itself waits for them, or else a rewrite
        // with UniTask would always outlive its coroutine.
        request["follow_loop"] = scenario.follows_update;
        if (options.coroutine) request["coroutine"] = *options.coroutine;
        return csharp::start_host(compiled.choice, request, original_path, notices);
    };
    Subject subject{{files.front().filename(), trace::Style::csharp, compiled.source},
                    start,
                    Origin::user,
                    notices};
    subject.diagnostics = compiled.diagnostics;
    return {std::move(subject), compiled.choice.runtime};
}

} // namespace tracecmp::subjects
