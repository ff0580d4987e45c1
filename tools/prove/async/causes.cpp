#include "tools/prove/async/causes.hpp"

#include <set>

#include <fmt/format.h>

#include "tools/catalog/known_difference.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::prove {
namespace {

using trace::Aspect;
using trace::AsyncRule;

/// Criteria that look for this divergence alone, so that no other in its frame can hide it.
trace::Criteria looking_only_for(const trace::Divergence& divergence, trace::Criteria criteria) {
    const auto is_needed = [&](Aspect aspect) {
        if (aspect == divergence.aspect) return true;
        if (aspect == Aspect::log)
            return divergence.aspect == Aspect::log_phases ||
                   divergence.aspect == Aspect::log_levels;
        return aspect == Aspect::objects;
    };
    for (const std::string_view word : trace::words<Aspect>) {
        const Aspect aspect = *trace::from_word<Aspect>(word);
        if (!is_needed(aspect)) criteria.ignored.add(aspect);
    }
    return criteria;
}

bool agrees_through(int frame, const trace::Comparison& comparison) {
    return comparison.equivalent() || comparison.divergences.front().frame > frame;
}

/// Empty unless the divergence is gone when the `pair` runs without the rule.
std::string explanation_by(AsyncRule rule, const trace::Divergence& divergence,
                           const trace::Comparison& comparison,
                           const std::vector<subjects::Subject>& pair, bool suggests_flags) {
    trace::Scenario scenario = comparison.scenario;
    scenario.waived_rule = rule;
    scenario.inspect = false;
    const auto compared_by = [&](const trace::Criteria& criteria) {
        return subjects::compare(pair, scenario, subjects::Keep::totals_only, criteria);
    };

    const trace::Comparison again = compared_by(comparison.criteria);
    if (again.failed()) return {};
    std::string cause = catalog::explanation_of(rule);
    if (suggests_flags && rule == AsyncRule::task_phase)
        cause += " --ignore log-phases accepts that.";
    if (again.equivalent()) return cause + " Apart from that, the two agree.";

    const trace::Divergence& next = again.divergences.front();
    const bool is_gone =
        next.frame > divergence.frame ||
        (next.frame == divergence.frame && next.field != divergence.field &&
         agrees_through(divergence.frame,
                        compared_by(looking_only_for(divergence, comparison.criteria))));
    if (!is_gone) return {};
    return fmt::format("{} Even without that rule, the two differ in {} in frame {}.", cause,
                       next.field, next.frame);
}

/// The rules that either run had come upon by that frame. No other can be the cause.
std::set<AsyncRule> suspects(const trace::Trace& one, const trace::Trace& other, int frame) {
    std::set<AsyncRule> rules;
    for (const trace::Trace* run : {&one, &other}) {
        const auto* script = run->as<trace::ScriptRun>();
        if (script == nullptr) continue;
        for (const trace::RuleMet& met : script->rules_met) {
            if (met.frame <= frame) rules.insert(met.rule);
        }
    }
    return rules;
}

} // namespace

void explain_async_differences(trace::Comparison& comparison,
                               const std::vector<subjects::Subject>& subjects,
                               bool suggests_flags) {
    for (trace::Divergence& divergence : comparison.divergences) {
        const trace::Trace& one = comparison.traces[divergence.against];
        const trace::Trace& other = comparison.traces[divergence.variant];
        if (!divergence.explanation.empty() || !(one.has_async_steps || other.has_async_steps))
            continue;
        const std::vector pair{subjects[divergence.against], subjects[divergence.variant]};
        for (const AsyncRule rule : suspects(one, other, divergence.frame)) {
            try {
                divergence.explanation =
                    explanation_by(rule, divergence, comparison, pair, suggests_flags);
            } catch (const Trouble&) {
                continue; // Without the rule, a script has come to a call that lacks its arguments.
            }
            if (!divergence.explanation.empty()) break;
        }
    }
}

} // namespace tracecmp::prove
