#include "tools/cli/results.hpp"

#include "tools/trace/gaps.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli {
namespace {

using jobs::Conclusion;

Conclusion ending_of(const trace::Trace& run) {
    switch (run.outcome) {
    case trace::Outcome::crashed: return Conclusion::crashed;
    case trace::Outcome::timed_out: return Conclusion::timed_out;
    case trace::Outcome::not_modelled: return Conclusion::cut_short;
    case trace::Outcome::threw: return Conclusion::threw;
    case trace::Outcome::abandoned: return Conclusion::abandoned;
    default: break;
    }
    const auto* program = run.as<trace::ProgramRun>();
    return program != nullptr && program->exit_status.value_or(0) != 0 ? Conclusion::bad_exit_status
                                                                       : Conclusion::ran;
}

} // namespace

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

Conclusion conclusion_of(const trace::Comparison& comparison) {
    using enum trace::Budget::Standing;
    const std::vector<trace::Trace>& runs = comparison.traces;
    if (const auto failed = std::ranges::find_if(runs, &trace::Trace::failed); failed != runs.end())
        return ending_of(*failed);
    if (!comparison.equivalent()) return Conclusion::diverged;
    if (!views::mistake_sentences(comparison).empty()) return Conclusion::mistake;
    if (comparison.has_compared_nothing()) return Conclusion::not_compared;
    if (fails_strictness(comparison)) return Conclusion::not_all_compared;
    if (!comparison.names_with(over).empty()) return Conclusion::over_budget;
    if (!comparison.names_with(unknown).empty()) return Conclusion::budget_not_checked;
    if (runs.size() > 1) return Conclusion::equivalent;
    const Conclusion ending = ending_of(runs.front());
    return ending == Conclusion::ran && comparison.budget.is_set() ? Conclusion::within_budget
                                                                   : ending;
}

} // namespace tracecmp::cli
