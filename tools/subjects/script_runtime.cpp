#include "tools/subjects/script_runtime.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "tools/process/cache.hpp"
#include "tools/project/package_assemblies.hpp"
#include "tools/project/project_scripts.hpp"
#include "tools/source/script_outline.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/pasted_code.hpp"
#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::subjects {
namespace {

namespace fs = std::filesystem;
using csharp::Runtime;

/// How one compiler took a script.
struct Attempt {
    /// The place and the text of each of Roslyn's errors, before anything was left out.
    std::vector<std::pair<std::string, std::string>> errors;
    /// Why it could not go on, if it could not.
    std::string refusal;
    std::vector<Diagnostic> diagnostics;
};

Attempt attempt_in(const trace::Json& replies, const ScriptSources& sources) {
    // These count even if it has failed, since the fault may be in one of them.
    for (const trace::Json& path : replies.value("taken", trace::Json::array())) {
        if (sources.around != nullptr) sources.around->note_input(path.get<std::string>());
    }
    Attempt attempt{.refusal = replies.value("error", ""),
                    .diagnostics = sources.diagnostics_in(replies)};
    for (const trace::Json& error : replies.value("errors", trace::Json::array()))
        attempt.errors.emplace_back(error.value("place", ""), error.value("text", ""));
    return attempt;
}

/// The first of the older compiler's errors on a line where the newer has none, or else the one
/// that stops only the older. Empty if there is neither.
std::string error_only_in_csharp9(const Attempt& older, const Attempt& newer) {
    for (const auto& [place, text] : older.errors) {
        if (!std::ranges::contains(newer.errors | std::views::keys, place))
            return fmt::format("{}: {}", place, text);
    }
    return newer.refusal.empty() ? older.refusal : "";
}

/// A script that fails as C# 9 may only be too new for it. More often it names classes of its
/// project, which no compiler knows. This file marks errors that .NET gave too, so that a save
/// compiles only once. Its key has the using directives, since a new one may make a name known.
fs::path mark_of_failing_on_both(const Attempt& on_mono, const std::string& usings) {
    std::string texts;
    for (const auto& [place, text] : on_mono.errors) texts += text + '\n';
    return process::cached_folder(script_cache, {"errors", texts, usings}) / "both";
}

/// Where the host keeps the packages' assemblies, each from when a script first needs it. Compiled
/// scripts refer to them there. So if the folder is ever removed, the next one gets another name.
fs::path folder_for_packages(Runtime runtime, const ScriptSources& sources) {
    const std::string assemblies = trace::json_text(sources.about_packages["assemblies"]);
    const std::string symbols =
        sources.around != nullptr ? trace::json_text(sources.about_project["player"]) : "";
    const auto fill = [](const fs::path& scratch) {
        create_directory(scratch / scratch.filename());
        process::prune_cache("packages", 20);
    };
    return *fs::directory_iterator{process::cached_folder(
        "packages", {csharp::host_folder(runtime).native(), assemblies, symbols}, fill)};
}

} // namespace

void prune_script_cache() { process::prune_cache(script_cache, 200); }

ScriptSources::ScriptSources(std::vector<fs::path> named, const ScriptOptions& options)
    : files{std::move(named)}, around{options.project.get()} {
    const project::Packages none;
    const project::Packages& packages = options.packages ? *options.packages : none;
    if (around != nullptr) about_project = project::project_request(*around, files, packages);
    if (!packages.found.empty()) about_packages["assemblies"] = project::assemblies_of(packages);
    if (!packages.absent.empty()) about_packages["absent"] = packages.absent;
    for (const fs::path& file : files) {
        const std::string name = printable(file.filename().string());
        const source::ScriptOutline outline = source::outline_of(file);
        std::string bytes = outline.is_pasted() ? source::read_source(file).text : read_file(file);
        if (outline.is_pasted() && copies.empty()) pasted = bytes;
        if (outline.is_pasted()) bytes = with_class_around(std::move(bytes), outline);
        const auto fill = [&](const fs::path& folder) { write_file(folder / name, bytes); };
        copies.push_back(process::cached_folder(script_cache, {name, bytes}, fill) / name);
    }
}

trace::Json ScriptSources::request(Runtime runtime, csharp::Optimize optimize) const {
    trace::Json json = csharp::compile_request(runtime, copies, optimize);
    if (around != nullptr) json["project"] = about_project;
    if (!about_packages.is_null()) json["packages"] = about_packages;
    if (about_packages.contains("assemblies"))
        json["packages"]["folder"] = folder_for_packages(runtime, *this);
    return json;
}

std::string ScriptSources::original_of(const std::string& compiled) const {
    for (const auto& [copy, file] : std::views::zip(copies, files)) {
        if (copy == compiled) return file;
    }
    return files.front().is_absolute() ? compiled : fs::proximate(compiled).native();
}

std::vector<Diagnostic> ScriptSources::diagnostics_in(const trace::Json& replies) const {
    using enum Diagnostic::Severity;
    std::vector<Diagnostic> all;
    for (const Diagnostic::Severity severity : {error, warning}) {
        for (const trace::Json& it :
             replies.value(severity == error ? "errors" : "warnings", trace::Json::array())) {
            const std::string file = it.value("file", "");
            // Pasted code has been given a class, which moves what is on its line.
            all.push_back({file.empty() ? files.front().native() : original_of(file),
                           it.value("line", 0), it.value("message", ""),
                           pasted ? 0 : it.value("column", 0), severity});
        }
    }
    return all;
}

csharp::RuntimeChoice runtime_for(const ScriptSources& sources, std::optional<Runtime> asked,
                                  const std::function<trace::Json(Runtime)>& attempt) {
    const bool is_in_project = sources.around != nullptr;
    std::string usings;
    // A project is taken for Unity's, unless it has a global using, which C# 9 lacks.
    bool is_csharp9 = is_in_project;
    for (const trace::Json& file :
         is_in_project ? sources.about_project["files"] : trace::Json::array()) {
        if (!file.value("global_using", false)) continue;
        is_csharp9 = false;
        usings += file.value("stamp", "");
    }
    bool uses_unity = is_csharp9 || sources.about_packages.contains("assemblies");
    for (const fs::path& file : sources.files) {
        const source::ScriptOutline outline = source::outline_of(file);
        uses_unity |= outline.uses_unity;
        usings += outline.usings;
    }
    csharp::RuntimeChoice choice = asked || uses_unity ? csharp::choose_runtime(asked)
                                                       : csharp::RuntimeChoice{Runtime::dotnet};
    Attempt chosen = attempt_in(attempt(choice.runtime), sources);

    // Unity compiles a project as C# 9, so there an error that can be worked around is a missing
    // package.
    const bool may_be_too_new = !chosen.errors.empty() && (!is_csharp9 || !chosen.refusal.empty());
    if (!asked && choice.runtime == Runtime::unity && may_be_too_new) {
        const fs::path mark = mark_of_failing_on_both(chosen, usings);
        if (!chosen.refusal.empty() || !exists(mark)) {
            const Attempt newer = attempt_in(attempt(Runtime::dotnet), sources);
            if (const std::string error = error_only_in_csharp9(chosen, newer); !error.empty()) {
                choice = {Runtime::dotnet,
                          "it needs newer C# or a newer library than Mono 6.12 has: " + error};
                chosen = newer;
            } else {
                write_file(mark, "");
            }
        }
    }
    if (!chosen.refusal.empty()) throw TroubleInCode{chosen.refusal, chosen.diagnostics};
    return choice;
}

} // namespace tracecmp::subjects
