// The work behind each command. A job turns a request into a result, and prints nothing. A front
// reads the request from its user, and gives the result to the views.
#pragma once

#include "tools/jobs/playing.hpp"
#include "tools/jobs/selection.hpp"
#include "tools/prove/mirror/mirror_check.hpp"
#include "tools/prove/port/port_proof.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/html/report.hpp"
#include "tools/views/listing/listings.hpp"

namespace tracecmp::jobs {

Result<trace::Comparison> compare(const CompareRequest& request);
/// The same runs, with what a player shows of them. Unlike report(), it lowers nothing, which would
/// take longer than the runs do.
Result<views::ReportedEffect> compare_to_play(const RunRequest& request);

struct Shown {
    std::string title;
    Names lessons;
    std::vector<trace::Identity> sources;
    /// Of the C# among the sources, to mark the lines that allocate. Empty if none could be run.
    std::optional<trace::Comparison> csharp_runs;
    /// At least one of them has a layout, if layouts were asked for.
    std::vector<trace::Trace> inspected;
    std::vector<views::Dumped> gcc_dumps;
};
Result<Shown> show(const ShowRequest& request);

/// The stepper shows what a report does. It has the generated code of the first script alone,
/// because a screen has room for no more.
Result<views::ReportedEffect> step(const RunRequest& request);

/// The first half of check() and report(), which then take one selection at a time, so that a
/// front can show each as it is done. There is one for each effect that is named, or for each of
/// the catalog if none is. Operands that include a file make one selection together.
Result<std::vector<Selection>> select_each(const RunRequest& request);

struct Checked {
    trace::Comparison comparison;
    /// If an effect's C# original has run: whether the lowered machine mirrors Roslyn's class.
    std::optional<prove::MirrorReport> mirror;
};
Result<Checked> check(const Selection& selection);

Result<views::ReportedEffect> report(Selection selection);

struct Report {
    std::vector<views::ReportedEffect> pages;
    /// If each operand is run alone: a sentence for each that could not be, and so has no page.
    Names failures;
};
/// The report() of each selection.
Result<Report> report_pages(const RunRequest& request);

/// The stepper and the report hold every frame of every variant at once, so they take only runs
/// that a person could look through.
inline constexpr int most_frames_to_browse = 10'000;

/// The command would work, but a player cannot show it.
struct NoPlayer : Trouble {
    using Trouble::Trouble;
};
/// Throws Trouble for what play() would refuse before it compiles anything.
void check_playable(const RunRequest& request, Playing playing);
/// The pages of a player that stands in for a command. It writes no file.
Result<std::vector<views::ReportedEffect>> play(const RunRequest& request, Playing playing);

/// There is one file for each variant of an effect, and otherwise just one.
Result<std::vector<lower::LoweredFile>> lower_operands(const LowerRequest& request);
/// Each of those files as the generated code of a run. If there is no run, the page says why.
Result<views::ReportedEffect> lower_to_play(const RunRequest& request);
/// A C++ program is lowered whole. This leaves only the coroutine that the request names, if any.
void keep_chosen_coroutine(std::vector<lower::LoweredFile>& files, const Request& request);
/// As lower_operands(), for one variant of an effect.
lower::LoweredFile lowered_variant(const catalog::Effect& effect, const std::string& variant,
                                   const RunRequest& request, Notices& notices);

struct Ported {
    Names files;
    /// Of the scenario that was asked for. It names only the code that no trial has reached either.
    trace::Comparison comparison;
    prove::Trial first;
    /// Empty unless the first has agreed.
    std::vector<prove::Trial> further;
    views::Origins origins;

    /// Whether the ports have done as the script does in every trial.
    [[nodiscard]] bool is_faithful() const;
};
/// The operands are .cs files. It writes the three ports to the request's folder and proves them.
Result<Ported> port_script(const CompareRequest& request);

} // namespace tracecmp::jobs
