#include "tools/jobs/request.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/support/names.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::jobs {

trace::Scenario ScenarioChanges::applied_to(trace::Scenario scenario) const {
    if (frame_limit) {
        scenario.frame_limit = *frame_limit;
        scenario.wait_limit = 0;
    }
    if (!dt.empty()) scenario.dt = dt;
    if (time_scale) scenario.time_scale = *time_scale;
    if (stop_at) scenario.stop_at = stop_at;
    if (seed) scenario.seed = *seed;
    for (const auto& [name, text] : parameters) scenario.set_typed(name, text);
    if (!presses.empty()) scenario.presses = presses;
    if (!calls.empty()) scenario.calls = calls;
    scenario.follows_update |= follows_update;
    scenario.unfolds_libraries = unfolds_libraries;
    return scenario;
}

std::vector<Build> BuildChoices::all() const {
    using toolchain::Compiler;
    Build build{.options = {.protocol = protocol}};
    if (sanitize) build.options.recipe.sanitize = toolchain::Sanitize::on;
    if (pooled) build.options.frames = awaitable::Frames::pooled;
    if (!are_labelled()) return {build};

    std::vector<Build> builds;
    for (const Compiler compiler : compilers.empty() ? std::vector{Compiler::gcc} : compilers) {
        const char* name = compiler == Compiler::gcc ? "gcc" : "clang";
        build.label = name;
        build.options.recipe.compiler = compiler;
        if (levels.empty()) builds.push_back(build);
        for (const int level : levels) {
            build.label = fmt::format("{} -O{}", name, level);
            build.options.recipe.level = level;
            builds.push_back(build);
        }
    }
    return builds;
}

Names Request::named(Kind kind) const {
    const auto is_wanted = [&](const Operand& it) { return it.kind == kind; };
    return mapped(operands | std::views::filter(is_wanted), &Operand::name);
}

Names Request::files() const {
    const auto is_file = [](const Operand& it) { return it.kind != Kind::effect; };
    Names names = mapped(operands | std::views::filter(is_file), &Operand::name);
    append(names, versions);
    return names;
}

std::string Request::title_of(const std::string& file) const {
    const auto name_of = [](const std::filesystem::path& path) { return path.filename().string(); };
    return std::ranges::count(files(), name_of(file), name_of) > 1 ? file : name_of(file);
}

Names RunRequest::variants_or(Names usual) const {
    if (!variants.empty()) usual = variants;
    // To ask for a debug build is to ask for the original, unless a script beside it is meant.
    const bool debugs_original =
        csharp.optimize == csharp::Optimize::off && !(has(Kind::effect) && has(Kind::csharp));
    if ((adds_original || debugs_original) && !has_name(usual, "csharp"))
        usual.emplace_back("csharp");
    return usual;
}

bool RunRequest::translates() const {
    return !variants.empty() && !has(Kind::effect) && has(Kind::csharp);
}

bool RunRequest::runs_csharp() const {
    return has(Kind::csharp) || has_name(variants_or({}), "csharp") || has_name(variants, "async");
}

} // namespace tracecmp::jobs
