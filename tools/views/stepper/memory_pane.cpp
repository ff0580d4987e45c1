// What each variant has allocated so far, and by cause if there is room. A + is this moment's.
#include <algorithm>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/stepper/panes.hpp"

namespace tracecmp::views::stepper {
namespace {

Line addition(const trace::Trace& trace, trace::Tally now) {
    if (now.count == 0) return {};
    return Line{trace.counts_allocations() ? fmt::format("+{}", grouped(now.count))
                                           : fmt::format("+{} B", grouped(now.bytes)),
                {.ink = Ink::cost, .bold = true}};
}

/// A full bar is the most that any variant allocates in the whole run.
Line bar(const Session& session, std::int64_t bytes, int cells) {
    std::int64_t most = std::max<std::int64_t>(bytes, 1);
    for (const trace::Trace& trace : session.comparison->traces)
        most = std::max(most, trace.allocations().bytes);
    const double share = static_cast<double>(bytes) / static_cast<double>(most);
    const int full = std::clamp(static_cast<int>(share * cells), bytes > 0 ? 1 : 0, cells);
    return Line{repeated("━", full), {Ink::cost}}.add(repeated("─", cells - full), {Ink::rule});
}

Lines cause_rows(const trace::Trace& trace, const Spending& spending, int width) {
    Lines rows;
    for (const auto& [cause, tally] : spending.so_far.entries) {
        const bool fresh =
            std::ranges::contains(spending.now.entries, cause, &trace::Ledger::Entry::cause);
        const Look look{fresh ? Ink::cost : Ink::faint};
        rows.push_back(spread(Line{(fresh ? " + " : "   ") + cause, look},
                              Line{tally_caption(trace, tally), look}, width));
    }
    return rows;
}

} // namespace

Lines memory_pane(const Session& session, Size size) {
    const std::vector<trace::Trace>& traces = session.comparison->traces;
    std::vector<Spending> spendings;
    int name_width = 0;
    int tally_width = 0;
    int rows_with_causes = 1;
    for (const trace::Trace& trace : traces) {
        spendings.push_back(session.timeline.spending(spendings.size(), session.at));
        name_width = std::max(name_width, Line{trace.name}.width());
        tally_width =
            std::max(tally_width, Line{tally_caption(trace, trace.allocations())}.width());
        rows_with_causes += 1 + static_cast<int>(spendings.back().so_far.entries.size());
    }
    const int width = size.width - (size.width > 30 ? 1 : 0);
    const bool bytes_only = name_width + tally_width + 5 > width;
    const int bar_cells = width - name_width - tally_width - 10;

    Lines lines{heading("Allocated so far", "", size.width)};
    for (std::size_t variant = 0; variant < traces.size(); ++variant) {
        const trace::Trace& trace = traces[variant];
        const Spending& spending = spendings[variant];
        const trace::Tally total = spending.so_far.total();
        Line left{" " + trace.name};
        if (!has_measured_allocations(trace)) {
            lines.push_back(spread(left, Line{"not counted", {Ink::faint}}, width));
            continue;
        }
        if (bar_cells >= 6) left.pad_to(name_width + 2).add(bar(session, total.bytes, bar_cells));
        const Line tally{bytes_only ? grouped(total.bytes) + " B" : tally_caption(trace, total),
                         {.bold = true}};
        Line right = addition(trace, spending.now.total());
        if (right.width() > 0) right.add(" ");
        lines.push_back(spread(left, right.add(tally), width));

        const bool room_for_own =
            size.width > 30 &&
            std::ssize(traces) + std::ssize(spending.so_far.entries) < size.height;
        if (rows_with_causes <= size.height || (variant == session.followed && room_for_own))
            append(lines, cause_rows(trace, spending, width));
    }
    return lines;
}

} // namespace tracecmp::views::stepper
