// The jobs that are one comparison, and differ in what they set beside it.
#include <algorithm>

#include "tools/catalog/catalog.hpp"
#include "tools/jobs/jobs.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

trace::Comparison for_browsing(Selection& selection, std::string_view job, Notices& notices) {
    if (selection.scenario.frame_limit > most_frames_to_browse) {
        throw Trouble{"{} takes at most {} frames, not {}; for a longer run, use tracecmp EFFECT "
                      "--summary",
                      job, grouped(most_frames_to_browse), grouped(selection.scenario.frame_limit)};
    }
    selection.scenario.inspect = true;
    return judge(selection, subjects::Keep::every_frame, notices);
}

/// The C# that the catalog's variants were ported from, unless some C# is on show already.
std::optional<trace::Identity> unrun_original(const trace::Comparison& comparison) {
    if (std::ranges::contains(comparison.traces, trace::Style::csharp, &trace::Trace::style))
        return std::nullopt;
    for (const trace::Trace& trace : comparison.traces) {
        if (const catalog::Effect* effect = catalog::effect_with_source(trace.source.path))
            return catalog::identity(*effect, "csharp");
    }
    return std::nullopt;
}

} // namespace

Result<trace::Comparison> compare(const CompareRequest& request) {
    return result_of([&](Notices& notices) {
        Selection selection = select(request, notices);
        selection.scenario.inspect = request.inspect || request.builds.are_labelled();
        return judge(selection, request.keep, notices);
    });
}

Result<views::ReportedEffect> compare_to_play(const RunRequest& request) {
    return result_of([&](Notices& notices) {
        Selection selection = select(request, notices);
        selection.scenario.inspect = selection.scenario.frame_limit <= most_frames_to_browse ||
                                     request.builds.are_labelled();
        views::ReportedEffect page{judge(selection, subjects::Keep::every_frame, notices)};
        page.original = unrun_original(page.comparison);
        page.origins = std::move(selection.origins);
        return page;
    });
}

Result<views::ReportedEffect> step(const RunRequest& request) {
    return result_of([&](Notices& notices) {
        Selection selection = select(request, notices);
        views::ReportedEffect stepped{for_browsing(selection, "step", notices)};
        if (request.operands.size() == 1 && !selection.has_files && !request.builds.are_labelled())
            stepped.original = unrun_original(stepped.comparison);
        if (!selection.lowerers.empty()) selection.lowerers.resize(1);
        stepped.generated = generated_code(selection, notices);
        return stepped;
    });
}

Result<Checked> check(const Selection& selection) {
    return result_of([&](Notices& notices) {
        Checked checked{judge(selection, subjects::Keep::totals_only, notices)};
        // The machines mirror optimised output, so a debug build is compared by behaviour alone.
        if (std::ranges::contains(selection.subjects, "csharp", &subjects::Subject::name) &&
            !selection.has_files && selection.csharp.optimize == csharp::Optimize::on) {
            checked.mirror =
                prove::check_mirror(*selection.effects.front(), selection.scenario,
                                    csharp::choose_runtime(selection.csharp.runtime).runtime);
        }
        return checked;
    });
}

Result<views::ReportedEffect> report(Selection selection) {
    return result_of([&](Notices& notices) {
        views::ReportedEffect effect{for_browsing(selection, "report", notices)};
        effect.original = unrun_original(effect.comparison);
        effect.generated = generated_code(selection, notices);
        return effect;
    });
}

} // namespace tracecmp::jobs
