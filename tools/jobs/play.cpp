// The pages of a player that stands in for a command, as in a handout.
#include <ranges>

#include "tools/jobs/jobs.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

views::ReportedEffect comparison_page(const RunRequest& request, Notices& notices) {
    return value_of(report(select(request, notices)), notices);
}

/// Code that cannot be run, such as a file without a main, can still be shown or lowered.
[[noreturn]] void refuse_without_run(const Trouble& cause) {
    throw NoPlayer{"a player needs a run, and there is none: {}", cause.what()};
}

views::ReportedEffect sources_page(const RunRequest& request, Notices& notices) {
    try {
        return comparison_page(request, notices);
    } catch (const Trouble& trouble) {
        value_of(show({request}), notices); // It throws if the command itself would fail.
        refuse_without_run(trouble);
    }
}

/// The code is what `lower` prints, which a report has only for some kinds of operand.
views::ReportedEffect lowering_page(RunRequest request, Notices& notices) {
    std::vector<lower::LoweredFile> files = value_of(lower_operands({request}), notices);
    keep_chosen_coroutine(files, request);
    if (request.has(Kind::effect)) request.variants = request.variants_or({"csharp"});
    try {
        Selection selection = select(request, notices);
        selection.lowerers.clear();
        views::ReportedEffect page = value_of(report(std::move(selection)), notices);
        for (auto&& [run, file] : std::views::zip(page.comparison.traces, files))
            page.generated.push_back({run.name, std::move(file)});
        return page;
    } catch (const Trouble& trouble) {
        refuse_without_run(trouble);
    }
}

} // namespace

void check_playable(const RunRequest& request, Playing playing) {
    if (request.operands.empty() && playing != Playing::pages)
        throw Trouble{"it names no effect and no file"};
    if (playing == Playing::lowering)
        LowerRequest{request}.validate_for_lowering();
    else
        request.validate();
}

Result<std::vector<views::ReportedEffect>> play(const RunRequest& request, Playing playing) {
    return result_of([&](Notices& notices) -> std::vector<views::ReportedEffect> {
        if (request.scenario.frame_limit > most_frames_to_browse)
            throw NoPlayer{"a player takes at most {} frames", grouped(most_frames_to_browse)};
        if (playing == Playing::comparison) return {comparison_page(request, notices)};
        if (playing == Playing::sources) return {sources_page(request, notices)};
        if (playing == Playing::lowering) return {lowering_page(request, notices)};
        Report report = value_of(report_pages(request), notices);
        if (!report.failures.empty()) throw Trouble{"{}", report.failures.front()};
        return std::move(report.pages);
    });
}

} // namespace tracecmp::jobs
