#include "tools/cli/selection.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/csharp_flags.hpp"
#include "tools/cli/effect_operands.hpp"
#include "tools/cli/file_operands.hpp"
#include "tools/cli/file_selection.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/project_flags.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/gaps.hpp"
#include "tools/views/budget_verdict.hpp"
#include "tools/views/findings.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli {
namespace {

using catalog::Effect;
using Effects = std::vector<const Effect*>;

Effects effects_named(const std::vector<std::string>& operands) {
    Effects effects;
    for (const std::string& operand : operands) effects.push_back(&effect_named(operand));
    return effects;
}

Selection variants_of(const Effect& effect, const std::vector<std::string>& variants,
                      const Invocation& invocation) {
    Selection selection{
        .title = effect.name,
        .lessons = {effect.lesson},
        .scenario = scenario_from(invocation),
        .explain = [&effect](trace::Comparison& comparison) { explain(effect, comparison); },
        .criteria = criteria_from(invocation),
        .budget = budget_from(invocation)};
    for (const std::string& variant : variants) {
        for (trace::Subject& subject : subjects_for(effect, variant, invocation)) {
            if (std::ranges::contains(selection.subjects, subject.name, &trace::Subject::name))
                throw Trouble{"--variants names {} twice", subject.name};
            selection.subjects.push_back(std::move(subject));
        }
    }
    return selection;
}

Selection side_by_side(const Effects& effects, const Invocation& invocation) {
    const bool csharp = invocation.has("--csharp") || invocation.has("--csharp-debug");
    const std::vector<std::string> variants =
        requested_variants(invocation, {csharp ? "csharp" : lone_variant(invocation)});
    if (variants.size() != 1) {
        throw Trouble{"effects are set side by side in one variant, but {} were named",
                      variants.size()};
    }
    Selection selection{.scenario = scenario_from(invocation),
                        .criteria = criteria_from(invocation),
                        .budget = budget_from(invocation)};
    std::vector<std::string> names;
    for (const Effect* effect : effects) {
        if (std::ranges::contains(names, effect->name))
            throw Trouble{"{} is named twice", effect->name};
        names.push_back(effect->name);
        selection.lessons.push_back(effect->lesson);
        for (trace::Subject& subject : subjects_for(*effect, variants.front(), invocation)) {
            // The effect's name takes the place of the variant's, and that of a build stays.
            subject.name.replace(0, subject.name.find(' '), effect->name);
            selection.subjects.push_back(std::move(subject));
        }
    }
    selection.title = fmt::format("{} ({})", fmt::join(names, " against "),
                                  catalog::find_variant(*effects.front(), variants.front()));
    return selection;
}

bool has_variant(const Effect& effect, const std::string& variant) {
    return std::ranges::any_of(variant_names(effect),
                               [&](const std::string& name) { return same_name(name, variant); });
}

std::string strictness_complaint(const trace::Comparison& comparison) {
    const std::vector<std::string> missing = not_compared(comparison, trace::Gap::Kind::missing);
    std::string cause =
        "it is still running at the frame limit; give --frames N to say how many frames are enough";
    if (misses_unreached(comparison))
        cause = "some of its code never ran; --ignore unreached accepts that";
    if (!missing.empty()) cause = missing.front();
    return fmt::format("{}: not everything was compared, which --strict forbids: {}",
                       comparison.effect, cause);
}

} // namespace

Flags selection_flags() {
    return scenario_flags() +
           Flags{{"--variants", "A,B",
                  "Which variants to run. The first is the baseline. Default: "
                  "lowered,generator,awaitable. For a .cs file, the C++ ones are translated from "
                  "it."},
                 {"--csharp", "", "Add the C# original, compiled by Roslyn."},
                 {"--csharp-debug", "", "The same, with optimisation off."},
                 runtime_flag(),
                 {"--pooled", "", "Take the awaitable variant's frames from a pool."}} +
           build_flags() + file_flags() + project_flags() + criteria_flags() + budget_flags();
}

trace::Comparison Selection::compare(subjects::Keep keep) const {
    trace::Comparison comparison = subjects::compare(subjects, scenario, keep, criteria);
    if (const trace::Trace* alone = incomparable_trace(comparison);
        alone != nullptr && comparison.equivalent()) {
        throw Trouble{"nothing is left to compare: all that {} records is ignored, or missing from "
                      "the others",
                      alone->name};
    }
    comparison.budget = budget;
    comparison.effect = title;
    comparison.lessons = lessons;
    if (explain) explain(comparison);
    std::ranges::for_each(views::notice_lines(comparison), tell);
    tell_if_not_strict_enough(comparison);
    return comparison;
}

void tell_if_not_strict_enough(const trace::Comparison& comparison) {
    if (!comparison.failed() && fails_strictness(comparison))
        tell(strictness_complaint(comparison));
}

std::vector<views::Generated> Selection::generated() const {
    std::vector<views::Generated> all;
    for (const auto& [script, lower_it] : lowerers) {
        try {
            all.push_back({script, lower_it()});
        } catch (const Trouble& trouble) {
            tell(fmt::format("{} has no generated code to show: {}", script, trouble.what()));
        }
    }
    return all;
}

Selection select(const Invocation& invocation) {
    if (invocation.operands.empty()) {
        throw Trouble{"name an effect, such as TimeWarp; see `tracecmp list` or `tracecmp --help`"};
    }
    check_file_operands(invocation);
    if (!file_operands(invocation).empty()) return select_files(invocation);
    const Effects effects = effects_named(invocation.operands);
    check_parameters(effects, scenario_from(invocation));
    if (effects.size() > 1) return side_by_side(effects, invocation);
    return variants_of(*effects.front(), requested_variants(invocation, usual_variants(invocation)),
                       invocation);
}

std::vector<Selection> select_each(const Invocation& invocation) {
    check_file_operands(invocation);
    if (!file_operands(invocation).empty()) return {select_files(invocation)};
    const Effects effects =
        effects_named(invocation.operands.empty() ? catalog::effect_names() : invocation.operands);
    check_parameters(effects, scenario_from(invocation));
    const std::vector<std::string> requested =
        requested_variants(invocation, usual_variants(invocation));
    for (const std::string& variant : requested) {
        const auto has_it = [&](const Effect* effect) { return has_variant(*effect, variant); };
        if (std::ranges::none_of(effects, has_it))
            catalog::find_variant(*effects.front(), variant); // Throws.
    }

    std::vector<Selection> selections;
    for (const Effect* effect : effects) {
        std::vector<std::string> variants = requested;
        std::erase_if(variants,
                      [&](const std::string& variant) { return !has_variant(*effect, variant); });
        if (variants.empty()) continue;
        Selection& selection = selections.emplace_back(variants_of(*effect, variants, invocation));
        std::erase_if(selection.scenario.parameters, [&](const auto& setting) {
            return !std::ranges::contains(effect->parameters, setting.first,
                                          &catalog::Parameter::name);
        });
    }
    return selections;
}

void tell_caveats(const trace::Comparison& comparison) {
    std::ranges::for_each(views::fallback_sentences(comparison), tell);
    for (const std::string& mistake : views::mistake_sentences(comparison))
        tell("mistake: " + mistake);
    std::ranges::for_each(views::finding_sentences(comparison), tell);
    for (const views::BudgetVerdict& verdict : views::budget_verdicts(comparison)) {
        if (verdict.standing == trace::Budget::Standing::within) continue;
        tell(verdict.sentence);
        for (const std::string& line : verdict.lines) tell("  " + line);
    }
}

Status status_of(const trace::Comparison& comparison) {
    using enum trace::Budget::Standing;
    if (comparison.failed() || fails_strictness(comparison) ||
        !comparison.names_with(unknown).empty())
        return Status::trouble;
    return comparison.equivalent() && comparison.names_with(over).empty() ? Status::equivalent
                                                                          : Status::diverged;
}

} // namespace tracecmp::cli
