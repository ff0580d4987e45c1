#include "tools/catalog/catalog.hpp"
#include "tools/jobs/jobs.hpp"
#include "tools/jobs/script_setup.hpp"
#include "tools/process/cache.hpp"
#include "tools/prove/lowering/lowered_script.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

using Paths = std::vector<std::filesystem::path>;

Paths files_to_lower(const Request& request) {
    if (const Names files = request.files(); !files.empty()) return {files.begin(), files.end()};
    const catalog::Effect& effect = catalog::find_effect(request.operands.at(0).name);
    const std::string path = catalog::identity(effect, "csharp").source.path;
    return {process::unpacked(path) / path};
}

/// A script that cannot be run can often still be lowered, and then does without its saved values.
Notices try_saved_values(const Paths& files, subjects::ScriptOptions options,
                         const Request& request, trace::Scenario& scenario) {
    options.coroutine.reset();
    try {
        return add_saved_values(files, options, request, scenario);
    } catch (const Trouble&) {
        if (request.values_from) throw;
        return {};
    }
}

} // namespace

Result<lower::LoweredFile> lower_iterators(const LowerRequest& request) {
    return result_of([&](Notices& notices) {
        request.validate();
        const Paths files = files_to_lower(request);
        note_if_pasted(files.front(), notices);
        const auto options = script_options(files.front(), request, request.csharp);
        trace::Scenario scenario = request.scenario.applied_to(usual_scenario());
        const Notices about_values = try_saved_values(files, options, request, scenario);
        lower::LoweredFile file = prove::lowered_script(files, options, scenario);
        if (!file.project_notice.empty()) notices.push_back(file.name + ": " + file.project_notice);
        for (const std::string& notice : about_values) notices.push_back(file.name + ": " + notice);
        return file;
    });
}

} // namespace tracecmp::jobs
