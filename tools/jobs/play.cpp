// The pages of a player that stands in for a command, as in a handout.
#include <future>
#include <ranges>

#include "tools/jobs/jobs.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

views::ReportedEffect comparison_page(const RunRequest& request, Notices& notices) {
    return value_of(report(select(request, notices)), notices);
}

/// Code that cannot be run, such as a file without a main, can still be shown or lowered.
[[noreturn]] void refuse_without_run(std::string_view cause) {
    throw NoPlayer{"a player needs a run, and there is none: {}", cause};
}

views::ReportedEffect sources_page(const RunRequest& request, Notices& notices) {
    try {
        return comparison_page(request, notices);
    } catch (const Trouble& trouble) {
        value_of(show({request}), notices); // It throws if the command itself would fail.
        refuse_without_run(trouble.what());
    }
}

views::ReportedEffect run_to_lower(RunRequest request, Notices& notices) {
    if (request.has(Kind::effect)) request.variants = request.variants_or({"csharp"});
    try {
        Selection selection = select(request, notices);
        selection.lowerers.clear();
        return value_of(report(std::move(selection)), notices);
    } catch (const Trouble& trouble) {
        return {.headline = {{"NOT TRACED", trouble.what()}}, .has_run = false};
    }
}

views::ReportedEffect lowering_page(const RunRequest& request, Notices& notices) {
    views::ReportedEffect page = value_of(lower_to_play(request), notices);
    if (!page.has_run && page.headline) refuse_without_run(page.headline->reason);
    return page;
}

} // namespace

/// The code is what `lower` prints, which a report has only for some kinds of operand.
Result<views::ReportedEffect> lower_to_play(const RunRequest& request) {
    return result_of([&](Notices& notices) {
        LowerRequest{request}.validate_for_lowering();
        auto lowering = std::async(std::launch::async, [&] { return lower_operands({request}); });
        Notices of_run;
        views::ReportedEffect page = run_to_lower(request, of_run);
        std::vector<lower::LoweredFile> files = value_of(lowering.get(), notices);
        keep_chosen_coroutine(files, request);
        for (const std::string& notice : of_run) add_once(notices, notice);

        std::vector<trace::Trace>& runs = page.comparison.traces;
        if (!page.has_run) {
            page.comparison.effect = files.front().name;
            for (const lower::LoweredFile& file : files) runs.emplace_back().name = file.name;
        }
        for (auto&& [run, file] : std::views::zip(runs, files))
            page.generated.push_back({run.name, std::move(file)});
        page.is_about_generated = true;
        return page;
    });
}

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
