#include "tools/subjects/script_subject.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/subjects/script_outline.hpp"
#include "tools/subjects/user_file.hpp"
#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::subjects {
namespace {

namespace fs = std::filesystem;
using csharp::Runtime;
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

struct Compiled {
    csharp::RuntimeChoice choice;
    /// Holds the assembly, and the first source's text as Roslyn read it.
    fs::path folder;
    /// Roslyn's, before anything was left out. Each has a "place" and a "text".
    Json errors = Json::array();
    /// Why there is no assembly, if there is none.
    std::string refusal;
};

Compiled compile_for(const csharp::RuntimeChoice& choice, const std::vector<std::string>& sources,
                     const ScriptOptions& options) {
    Json request = csharp::compile_request(choice.runtime, sources, options.optimize);
    if (options.coroutine) request["coroutine"] = *options.coroutine;

    const std::string key = trace::json_text(request);
    const auto fill = [&](const fs::path& out) {
        request["output"] = out / "scripts.dll";
        request["listing"] = out / "listing";
        Json replies = Json::object();
        for (const Json& reply : csharp::replies_of_host(choice.runtime, request))
            replies.update(reply);
        // An error that is not Roslyn's, such as a full disk, need not come again.
        if (replies.contains("error") && !replies.contains("errors"))
            throw Trouble{"{}", replies.value("error", "")};
        write_file(out / "replies.json", trace::json_text(replies));
        process::prune_cache(kind, folders_kept);
    };
    const fs::path folder =
        process::cached_folder(kind, {csharp::host_folder(choice.runtime).native(), key}, fill);
    const Json replies = trace::parse_json(read_file(folder / "replies.json"));
    return {choice, folder, replies.value("errors", Json::array()), replies.value("error", "")};
}

/// The first of the older compiler's errors on a line where the newer has none, or else the one
/// that stops only the older. Empty if there is neither.
std::string error_only_in_csharp9(const Compiled& older, const Compiled& newer) {
    for (const Json& error : older.errors) {
        const auto is_there = [&](const Json& other) { return other["place"] == error["place"]; };
        if (std::ranges::none_of(newer.errors, is_there))
            return fmt::format("{}: {}", error.value("place", ""), error.value("text", ""));
    }
    return newer.refusal.empty() ? older.refusal : "";
}

/// A script that fails as C# 9 may only be too new for it. More often it names classes of its
/// project, which no compiler knows. A file in the cache marks the errors that .NET gave too, so
/// that a save compiles only once. Its key has the using directives, since a new one may make a
/// name known.
Compiled retry_on_dotnet(Compiled on_mono, const std::vector<std::string>& sources,
                         const std::string& usings, const ScriptOptions& options) {
    std::string texts;
    for (const Json& error : on_mono.errors) texts += error.value("text", "") + '\n';
    const auto leave_empty = [](const fs::path& /*folder*/) {};
    const fs::path fails_on_both =
        process::cached_folder(kind, {"errors", texts, usings}, leave_empty) / "both";
    if (on_mono.refusal.empty() && exists(fails_on_both)) return on_mono;

    Compiled on_dotnet = compile_for({Runtime::dotnet}, sources, options);
    const std::string error = error_only_in_csharp9(on_mono, on_dotnet);
    if (error.empty()) {
        write_file(fails_on_both, "");
        return on_mono;
    }
    on_dotnet.choice.fallback = "it needs newer C# or a newer library than Mono 6.12 has: " + error;
    return on_dotnet;
}

Compiled compile(const std::vector<fs::path>& files, const std::vector<std::string>& sources,
                 const ScriptOptions& options) {
    bool uses_unity = false;
    std::string usings;
    for (const fs::path& file : files) {
        const ScriptOutline outline = outline_of(file);
        uses_unity |= outline.uses_unity;
        usings += outline.usings;
    }
    if (!options.runtime && !uses_unity) return compile_for({Runtime::dotnet}, sources, options);

    Compiled compiled = compile_for(csharp::choose_runtime(options.runtime), sources, options);
    if (options.runtime || compiled.choice.runtime == Runtime::dotnet || compiled.errors.empty())
        return compiled;
    return retry_on_dotnet(std::move(compiled), sources, usings, options);
}

} // namespace

trace::Subject script_subject(const std::vector<fs::path>& files, const ScriptOptions& options) {
    std::vector<std::string> copies;
    copies.reserve(files.size());
    for (const fs::path& file : files)
        copies.push_back(copy_in_cache(file, read_user_file(file, most_source_mebibytes)));
    const Compiled compiled = compile(files, copies, options);
    if (!compiled.refusal.empty()) throw Trouble{"{}", compiled.refusal};

    const auto original_path = [files, copies](const std::string& path) {
        const auto copy = std::ranges::find(copies, path);
        return copy == copies.end() ? path : files.begin()[copy - copies.begin()].string();
    };
    const auto start = [compiled, script = copies.front(), options,
                        original_path](const trace::Scenario& scenario) {
        Json request = csharp::host_request("trace", compiled.folder / "scripts.dll", scenario);
        request["script"] = script;
        request["follow_update"] = options.follows_update;
        if (options.coroutine) request["coroutine"] = *options.coroutine;
        return csharp::start_host(compiled.choice, request, original_path);
    };
    return {{files.front().filename(),
             trace::Style::csharp,
             {files.front(), read_file(compiled.folder / "listing")}},
            start,
            trace::Origin::user};
}

} // namespace tracecmp::subjects
