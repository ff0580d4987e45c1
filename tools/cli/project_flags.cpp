#include "tools/cli/project_flags.hpp"

#include "tools/cli/csharp_flags.hpp"
#include "tools/cli/file_operands.hpp"
#include "tools/project/project_values.hpp"

namespace tracecmp::cli {

Flags project_flags() {
    return {{"--project", "DIR",
             "The Unity project in which to find a script's other classes and its saved values, or "
             "none. Default: the Assets folder that the script is in."},
            {"--from", "FILE[:OBJECT]",
             "The prefab or scene whose values the script gets. Default: the first that has the "
             "script."}};
}

std::shared_ptr<const project::Project> project_for(const std::filesystem::path& script,
                                                    const Invocation& invocation) {
    if (const auto folder = invocation.value("--project"))
        return folder == "none" ? nullptr : project::project_in(*folder);
    if (auto own = project::project_around(script)) return own;
    for (const std::string& other : file_operands(invocation)) {
        if (kind_of(other) != OperandKind::script) continue;
        if (auto its = project::project_around(other)) return its;
    }
    return nullptr;
}

subjects::ScriptOptions script_options_for(const std::filesystem::path& script,
                                           const Invocation& invocation) {
    return {csharp_options_from(invocation), invocation.value("--coroutine"),
            project_for(script, invocation)};
}

std::vector<std::string> add_saved_values(const std::vector<std::filesystem::path>& files,
                                          const subjects::ScriptOptions& options,
                                          const Invocation& invocation, trace::Scenario& scenario) {
    const auto place = invocation.value("--from").transform(
        [&](const std::string& text) { return project::place_named(text, options.project.get()); });
    if (!place && !options.project) return {};
    const subjects::CompiledScript compiled =
        compile_script(files, options, subjects::Output::script);
    // An effect of the catalog always starts at the origin, so a script beside one does too.
    const project::Taken taken = operands_of_kind(invocation, OperandKind::effect).empty()
                                     ? project::Taken::fields_and_scene
                                     : project::Taken::fields;
    const project::ProjectValues values =
        values_for(files.front(), *compiled.replies, options.project.get(), place, taken);
    if (!values.place.empty()) scenario.set_saved(values.place, values.values);
    return values.notices;
}

} // namespace tracecmp::cli
