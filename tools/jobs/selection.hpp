// From a request to what is run. Every job that runs operands side by side starts here, so they all
// take the same things.
#pragma once

#include <functional>

#include "tools/catalog/effect.hpp"
#include "tools/jobs/request.hpp"
#include "tools/jobs/result.hpp"
#include "tools/prove/port/rehearsal.hpp"
#include "tools/views/reported_effect.hpp"

namespace tracecmp::jobs {

using Effects = std::vector<const catalog::Effect*>;

struct Selection {
    std::string title;
    /// The first is the baseline.
    std::vector<subjects::Subject> subjects;
    /// Those of the catalog that the subjects are variants of.
    Effects effects;
    bool has_files = false;
    /// Whether a divergence may be explained by the flag that would accept it.
    bool suggests_flags = true;

    trace::Scenario scenario;
    trace::Criteria criteria;
    trace::Budget budget;
    csharp::Options csharp;

    /// Each version of the Unity script under its title, even if only its ports are subjects.
    std::vector<subjects::Subject> scripts;
    /// For each script among the subjects, by its name: lowers its iterators.
    std::vector<std::pair<std::string, std::function<lower::LoweredFile()>>> lowerers;
    /// For each of the user's C++ files among the subjects, by its name: how it is built.
    std::map<std::string, toolchain::Recipe> recipes;
    /// For each port among the subjects that was translated just now, by its name.
    views::Origins origins;
    /// The script that the ports among the subjects are of. Null if there is none.
    std::shared_ptr<prove::Rehearsal> rehearsal;

    [[nodiscard]] Names lessons() const;
    /// Throws Trouble if a subject has that name already.
    void add(subjects::Subject subject, const std::string& name);
};

/// One effect gives its variants. Several give one variant of each, and files join them. Files
/// are compiled here, but nothing is compared yet.
Selection select(const RunRequest& request, Notices& notices);

// running.cpp

/// Runs the subjects, explains their divergences, and takes over the notices of each run. Throws
/// Trouble if nothing is left to compare.
trace::Comparison run(const Selection& selection, subjects::Keep keep, Notices& notices);
/// Says why --strict fails the comparison, if it does.
void note_strictness(const trace::Comparison& comparison, Notices& notices);
/// Both of those, for a job whose verdict rests on one run.
trace::Comparison judge(const Selection& selection, subjects::Keep keep, Notices& notices);

/// The state machines of the scripts. One that has none to show is left out, with a notice.
std::vector<views::Generated> generated_code(const Selection& selection, Notices& notices);

} // namespace tracecmp::jobs
