#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/garbage.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::views {
namespace {

using Standing = trace::Budget::Standing;

constexpr std::size_t most_lines_named = 10;

std::vector<std::string> lines_at_fault(const trace::Trace& trace) {
    std::vector<std::string> lines;
    for (const trace::Site* site : trace.sites.worst_first()) {
        if (site->while_running.count == 0) break;
        lines.push_back(fmt::format(
            "{}: {}", place_caption(*site, trace),
            trace.counts_allocations() ? listed(object_captions(*site, &trace::Site::while_running))
                                       : tally_caption(trace, site->while_running)));
    }
    lines = at_most(most_lines_named, lines, "and more lines, which --format json lists");
    append(lines, allocating_call_captions(trace));
    return lines;
}

std::string spending(const trace::Trace& trace) {
    if (trace.frame_count < 2) return "ends in its first frame";
    const trace::Tally measured = trace.while_running.total();
    const std::int64_t calls = count_of(trace.allocating_calls());
    std::vector<std::string> parts;
    if (calls == 0 || measured.bytes > 0)
        parts.push_back("allocates " + tally_caption(trace, measured));
    if (calls > 0)
        parts.push_back("makes " + counted(calls, "call") + " that would allocate in Unity");
    return fmt::format("{} while running{}, up to frame {}", listed(parts),
                       trace.counts_allocations() ? "" : " on .NET", grouped(trace.frame_count));
}

BudgetVerdict verdict_on(const trace::Trace& trace, const trace::Budget& budget) {
    const Standing standing = budget.standing_of(trace);
    if (standing == Standing::unknown)
        return {standing,
                fmt::format("BUDGET NOT CHECKED: {} {}.", trace.name, budget.doubt_about(trace)),
                allocating_call_captions(trace)};

    const bool is_over = standing == Standing::over;
    return {standing,
            fmt::format("{} BUDGET: {} {}. The budget is {}.", is_over ? "OVER" : "WITHIN",
                        trace.name, spending(trace), budget_caption(budget)),
            is_over ? lines_at_fault(trace) : std::vector<std::string>{}};
}

} // namespace

std::string budget_caption(const trace::Budget& budget) {
    std::vector<std::string> limits;
    if (budget.allocations) limits.push_back(counted(*budget.allocations, "allocation"));
    if (budget.bytes) limits.push_back(grouped(*budget.bytes) + " B");
    return listed(limits);
}

std::vector<BudgetVerdict> budget_verdicts(const trace::Comparison& comparison) {
    if (!comparison.budget.is_set()) return {};
    return mapped(comparison.traces,
                  [&](const trace::Trace& trace) { return verdict_on(trace, comparison.budget); });
}

} // namespace tracecmp::views
