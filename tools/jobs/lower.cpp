#include "tools/catalog/catalog.hpp"
#include "tools/jobs/jobs.hpp"
#include "tools/jobs/operands.hpp"
#include "tools/jobs/script_setup.hpp"
#include "tools/process/cache.hpp"
#include "tools/prove/lowering/lowered_script.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/pasted_code.hpp"
#include "tools/support/names.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

using Paths = std::vector<std::filesystem::path>;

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

lower::LoweredFile lowered_csharp(const Paths& files, const RunRequest& request, Notices& notices) {
    note_if_pasted(files.front(), notices);
    const auto options = script_options(files.front(), request, request.csharp);
    trace::Scenario scenario = request.scenario.applied_to(usual_scenario());
    const Notices about_values = try_saved_values(files, options, request, scenario);
    lower::LoweredFile file = prove::lowered_script(files, options, scenario);
    if (!file.project_notice.empty()) notices.push_back(file.name + ": " + file.project_notice);
    for (const std::string& notice : about_values) notices.push_back(file.name + ": " + notice);
    return file;
}

/// A file that is no effect is a program, even without a main: it is then compiled and not run.
prove::CppInput cpp_to_lower(const LowerRequest& request, Notices& notices) {
    using enum subjects::CppOutline::Kind;
    const Names files = request.named(Kind::cpp);
    const Names programs = cpp_files_with_main(request);
    if (programs.size() > 1)
        throw Trouble{"lower takes one program, and both {} and {} have a main", programs[0],
                      programs[1]};
    const std::string& main_file = programs.empty() ? files.front() : programs.front();
    const trace::Source source = source::read_source(main_file);
    const toolchain::CppFlags& flags = request.builds.flags;
    const subjects::CppOutline outline = subjects::cpp_outline_of(source, flags);
    if (programs.empty() && outline.kind != other && outline.kind != program) {
        if (files.size() > 1)
            throw Trouble{"lower takes one effect at a time, and {} is one", main_file};
        if (outline.kind == snippet)
            notices.push_back(main_file + ": " + subjects::what_is_assumed(outline));
        return effect_to_lower(source, effect_options({}, outline, flags),
                               request.scenario.applied_to(usual_scenario()));
    }
    check_program_flags(request, /*has_walked_iterator=*/false);
    prove::CppInput input{source, {.form = toolchain::Form::program, .flags = flags}};
    for (const std::string& file : files) {
        if (file != main_file) input.recipe.parts.push_back(source::read_source(file));
    }
    return input;
}

/// The whole program is lowered and checked, whichever coroutine is to be shown.
lower::LoweredFile lowered_cpp(const prove::CppInput& input, const RunRequest& request) {
    lower::LoweredFile file = prove::lowered_program(input);
    if (file.lowerings.empty())
        throw Trouble{"{} has no coroutine: no function in it or in your headers has a co_await, a "
                      "co_yield or a co_return",
                      input.source.path};
    if (request.coroutine &&
        !std::ranges::contains(file.lowerings, *request.coroutine, &lower::Lowering::method)) {
        throw Trouble{
            "{} has no coroutine '{}': {}", file.name, *request.coroutine,
            suggestion(*request.coroutine, mapped(file.lowerings, &lower::Lowering::method))};
    }
    return file;
}

} // namespace

lower::LoweredFile lowered_variant(const catalog::Effect& effect, const std::string& variant,
                                   const RunRequest& request, Notices& notices) {
    const std::string known = catalog::find_variant(effect, variant);
    const std::string path = catalog::identity(effect, known).source.path;
    if (catalog::is_csharp(known)) {
        lower::LoweredFile file =
            lowered_csharp({process::unpacked(path) / path}, request, notices);
        // Those name its copy in the cache.
        file.diagnostics.clear();
        for (lower::Lowering& lowering : file.lowerings) lowering.path = path;
        return file;
    }
    const trace::Scenario scenario = request.scenario.applied_to(usual_scenario());
    catalog::check_parameters({&effect}, scenario);
    lower::LoweredFile file = lowered_cpp(variant_to_lower(effect, known, scenario), request);
    file.name = path;
    return file;
}

Result<std::vector<lower::LoweredFile>> lower_operands(const LowerRequest& request) {
    return result_of([&](Notices& notices) {
        request.validate_for_lowering();
        if (request.has(Kind::cpp))
            return std::vector{lowered_cpp(cpp_to_lower(request, notices), request)};
        if (const Names files = request.files(); !files.empty())
            return std::vector{lowered_csharp({files.begin(), files.end()}, request, notices)};
        const catalog::Effect& effect = catalog::find_effect(request.operands.at(0).name);
        return mapped(request.variants_or({"csharp"}), [&](const std::string& variant) {
            return lowered_variant(effect, variant, request, notices);
        });
    });
}

void keep_chosen_coroutine(std::vector<lower::LoweredFile>& files, const Request& request) {
    for (lower::LoweredFile& file : files) {
        if (!file.is_cpp || !request.coroutine) continue;
        std::erase_if(file.lowerings,
                      [&](const lower::Lowering& it) { return it.method != *request.coroutine; });
    }
}

} // namespace tracecmp::jobs
