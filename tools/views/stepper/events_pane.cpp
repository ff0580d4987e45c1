// The followed variant's story, as far as the step of this moment has taken it.
#include <algorithm>
#include <ranges>

#include "tools/views/stepper/panes.hpp"
#include "tools/views/table.hpp"

namespace tracecmp::views::stepper {
namespace {

using Rows = std::vector<StoryRow>;
using RowRange = std::ranges::subrange<Rows::const_iterator>;

/// The events of an effect cannot be matched with its steps, so they come a whole frame at a time.
RowRange rows_of(const Moment& moment, const Rows& rows, const trace::Trace& trace) {
    const RowRange own = std::ranges::equal_range(rows, moment.frame, {}, &StoryRow::frame);
    if (trace.as<trace::ProgramRun>() == nullptr) return own;
    return std::ranges::equal_range(own, moment.step, {}, &StoryRow::step);
}

} // namespace

Lines events_pane(const Session& session, Size size) {
    constexpr int widest_name = 16;
    const trace::Trace& trace = session.trace(session.followed);
    const Rows& rows = session.stories[session.followed];
    auto [first, end] = rows_of(session.moment(), rows, trace);

    const int room = size.height - 1;
    // Much printed text after a program's event must not push that out of view.
    if (const auto event = std::ranges::find_if(first, end, &StoryRow::event);
        session.by_event && event != end)
        end = event + std::min<std::ptrdiff_t>(end - event, std::max(room - 1, 1));
    const auto top = end - std::min<std::ptrdiff_t>(end - rows.begin(), room);
    int name_width = 0;
    for (const StoryRow& row : std::ranges::subrange{top, end})
        name_width = std::max(name_width, std::min(Line{row.who}.width(), widest_name));

    Lines lines;
    for (auto row = top; row != end; ++row) {
        const bool is_fresh = row >= first;
        Line lead{is_fresh ? "*" : " ", {Ink::changed}};
        lead.add(Line{row->who, {Ink::faint}}.fitted(name_width)).add(" ");
        const int margin = lead.width();
        for (const Line& part : story_lines(*row, size.width - margin)) {
            lines.push_back(std::exchange(lead, {}).pad_to(margin));
            lines.back().add(is_fresh ? part : Line{part.text(), {Ink::faint}});
            if (is_fresh && session.by_event)
                lines.back().pad_to(size.width).on(theme_of(session).bar);
        }
    }
    lines.erase(lines.begin(), lines.end() - std::min(count(lines), room));
    lines.insert(lines.begin(), heading("Events", trace.name, size.width));
    return lines;
}

} // namespace tracecmp::views::stepper
