#include "tools/cli/results.hpp"

#include "tools/trace/gaps.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli {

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
