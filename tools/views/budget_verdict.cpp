#include "tools/views/budget_verdict.hpp"

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/garbage.hpp"

namespace tracecmp::views {
namespace {

using Standing = trace::Budget::Standing;

constexpr std::size_t most_lines_named = 10;

std::string budget_caption(const trace::Budget& budget) {
    std::vector<std::string> limits;
    if (budget.allocations) limits.push_back(counted(*budget.allocations, "allocation"));
    if (budget.bytes) limits.push_back(grouped(*budget.bytes) + " B");
    return listed(limits);
}

std::vector<std::string> lines_at_fault(const trace::Trace& trace) {
    std::vector<std::string> lines;
    for (const trace::Site* site : trace.sites.worst_first()) {
        if (site->while_running.count == 0) break;
        if (lines.size() == most_lines_named) {
            lines.emplace_back("and more lines, which --format json lists");
            break;
        }
        lines.push_back(fmt::format(
            "{}: {}", place_caption(*site, trace),
            trace.counts_allocations() ? listed(object_captions(*site, &trace::Site::while_running))
                                       : tally_caption(trace, site->while_running)));
    }
    return lines;
}

BudgetVerdict verdict_on(const trace::Trace& trace, const trace::Budget& budget) {
    const Standing standing = budget.standing_of(trace);
    if (standing == Standing::unknown)
        return {standing,
                fmt::format("BUDGET NOT CHECKED: {} {}.", trace.name, budget.doubt_about(trace))};

    const std::string spent =
        trace.frame_count < 2
            ? "ends in its first frame"
            : fmt::format("allocates {} while running{}, up to frame {}",
                          tally_caption(trace, trace.while_running.total()),
                          trace.counts_allocations() ? "" : " on .NET", grouped(trace.frame_count));
    const bool is_over = standing == Standing::over;
    return {standing,
            fmt::format("{} BUDGET: {} {}. The budget is {}.", is_over ? "OVER" : "WITHIN",
                        trace.name, spent, budget_caption(budget)),
            is_over ? lines_at_fault(trace) : std::vector<std::string>{}};
}

} // namespace

std::vector<BudgetVerdict> budget_verdicts(const trace::Comparison& comparison) {
    std::vector<BudgetVerdict> verdicts;
    if (!comparison.budget.is_set()) return verdicts;
    for (const trace::Trace& trace : comparison.traces)
        verdicts.push_back(verdict_on(trace, comparison.budget));
    return verdicts;
}

std::string budget_text(const trace::Comparison& comparison, const Terminal& terminal) {
    std::string text;
    for (const BudgetVerdict& verdict : budget_verdicts(comparison)) {
        text += terminal.paragraph(verdict.sentence,
                                   verdict.standing == Standing::within ? Ink::good : Ink::bad);
        for (const std::string& line : verdict.lines)
            text += terminal.paragraph(line, Ink::plain, "  - ");
    }
    return text;
}

} // namespace tracecmp::views
