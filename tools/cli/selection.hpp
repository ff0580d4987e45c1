// From the operands and flags to what is run. The table, the listing, the stepper and the report
// all start here, so they all take the same things.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "tools/prove/port/rehearsal.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/toolchain/recipe.hpp"
#include "tools/trace/comparison.hpp"
#include "tools/views/generated.hpp"

namespace tracecmp::cli {

/// The scenario's flags, and those that choose variants, run files and loosen the verdict.
Flags selection_flags();

struct Selection {
    std::string title;
    std::vector<std::string> lessons;
    std::vector<trace::Subject> subjects;
    trace::Scenario scenario;
    /// Adds what is known about the divergences. May be empty.
    std::function<void(trace::Comparison&)> explain;
    trace::Criteria criteria;
    trace::Budget budget;
    /// For each script among the subjects, by its name: lowers its iterators.
    std::vector<std::pair<std::string, std::function<lower::LoweredFile()>>> lowerers;
    /// For each of the user's C++ files among the subjects, by its name: how it is built.
    std::map<std::string, toolchain::Recipe> recipes;
    /// What was taken from a script's project. A run has these among its own notices.
    std::vector<std::string> project_notices;
    /// The script that the ports among the subjects are of. Null if there is none.
    std::shared_ptr<prove::Rehearsal> rehearsal;

    /// The state machines of the scripts. One that has none to show is left out, with a notice.
    [[nodiscard]] std::vector<views::Generated> generated() const;
    [[nodiscard]] trace::Comparison
    compare(subjects::Keep keep = subjects::Keep::every_frame) const;
};

/// One effect gives its variants. Several give one variant of each, and files join them. Files
/// are compiled here, but nothing is run yet.
Selection select(const Invocation& invocation);

/// One selection for each effect that is named, or without operands for the whole catalog. An
/// effect takes those of the parameters and variants that it has. Operands that include a file
/// make one selection.
std::vector<Selection> select_each(const Invocation& invocation);

/// For a command that does not print the table: tells what that would have said about the runtime,
/// a program's mistakes and its end, and, where it was not kept, the budget.
void tell_caveats(const trace::Comparison& comparison);

/// Says why --strict fails it, if that does. Selection::compare() has called this.
void tell_if_not_strict_enough(const trace::Comparison& comparison);

Status status_of(const trace::Comparison& comparison);

} // namespace tracecmp::cli
