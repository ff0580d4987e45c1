#include <algorithm>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/vocabulary.hpp"
#include "tools/views/verdict.hpp"
#include "tools/workshop/feedback.hpp"

namespace tracecmp::workshop {
namespace {

using Phrases = std::vector<std::string>;

/// Each can follow "It".
Phrases demands_met(const Trial& trial, Runs runs) {
    Phrases met;
    const std::string period = runs == Runs::program ? "" : " after frame 1";
    if (trial.checks_fields)
        met.emplace_back("has the same machine state and fields after each step");
    if (trial.budget.allows_nothing())
        met.push_back("allocates nothing" + period);
    else if (trial.budget.is_set())
        met.push_back("keeps to a budget of " + views::budget_caption(trial.budget) + period);
    if (trial.most_frame_bytes)
        met.push_back(
            fmt::format("has no frame larger than {} B", grouped(*trial.most_frame_bytes)));
    if (trial.forbids_mistakes) met.emplace_back("shows no mistake");
    if (trial.request.builds.sanitize) met.emplace_back("passes the sanitizers");
    return met;
}

Phrases allowances_of(const Trial& trial) {
    const trace::Criteria& criteria = trial.request.criteria;
    Phrases allowed = words_for(criteria.ignored);
    if (criteria.tolerance)
        allowed.push_back("gaps of up to " + trace::exact_text(*criteria.tolerance));
    return allowed;
}

/// The phrases that every trial gives, and those that only some do.
struct Spread {
    Phrases in_all;
    Phrases in_some;
};

Spread spread_of(const std::vector<Phrases>& by_trial) {
    Spread spread;
    for (const Phrases& phrases : by_trial) {
        for (const std::string& phrase : phrases) {
            const auto has_it = [&](const Phrases& it) {
                return std::ranges::contains(it, phrase);
            };
            add_once(std::ranges::all_of(by_trial, has_it) ? spread.in_all : spread.in_some,
                     phrase);
        }
    }
    return spread;
}

} // namespace

std::string what_a_pass_shows(const Exercise& exercise, const Judgement& pass) {
    const Runs runs = pass.runs;
    const std::vector<Trial>& trials = exercise.trials;
    const Spread met =
        spread_of(mapped(trials, [&](const Trial& it) { return demands_met(it, runs); }));
    const Spread ignored = spread_of(mapped(trials, allowances_of));

    Phrases references;
    for (const Trial& trial : trials) add_once(references, trial.effect.value_or("the solution"));

    std::string text = fmt::format("{} has the {} of {}", exercise.name,
                                   runs == Runs::program ? "output and the exit status"
                                                         : "scene, log and lifetime",
                                   listed(references, "or"));
    if (trials.size() > 1) text += fmt::format(" in {} runs", trials.size());
    if (!ignored.in_all.empty()) text += ", ignoring " + listed(ignored.in_all);
    text += '.';
    if (pass.cut_off_after > 0)
        text += fmt::format(" Nothing after frame {} was compared.", grouped(pass.cut_off_after));
    if (!ignored.in_some.empty())
        text += fmt::format(" Some runs ignore {}.", listed(ignored.in_some));
    if (!met.in_all.empty()) text += fmt::format(" It {}.", listed(met.in_all));
    if (!met.in_some.empty())
        text += fmt::format(" In the runs that check that, it {}.", listed(met.in_some));
    const auto counts_memory = [&](const Trial& it) {
        return it.budget.is_set() || (it.forbids_mistakes && runs == Runs::cpp_effect);
    };
    if (!exercise.is_csharp() && std::ranges::any_of(trials, counts_memory))
        text += " Memory from malloc is not counted.";
    return text;
}

} // namespace tracecmp::workshop
