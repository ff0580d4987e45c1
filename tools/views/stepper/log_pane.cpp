// The newest lines of the followed variant's log, each after the number of its frame.
#include <ranges>

#include <fmt/format.h>

#include "tools/views/captions.hpp"
#include "tools/views/stepper/panes.hpp"

namespace tracecmp::views::stepper {

Lines log_pane(const Session& session, Size size) {
    const int room = size.height - 1;
    Lines lines;
    for (int number = session.moment().last_whole_frame(); number >= 1; --number) {
        const trace::Frame* frame = session.trace(session.followed).frame(number);
        if (frame == nullptr) continue;
        for (const trace::LogEntry& entry : frame->log | std::views::reverse) {
            if (count(lines) >= room) break;
            const bool fresh = number == session.moment().frame;
            Line line{fmt::format("{}{:>2} ", fresh ? '*' : ' ', number),
                      {fresh ? Ink::changed : Ink::faint}};
            const int indent = line.width();
            line.add(log_caption(entry), {fresh ? Ink::changed : Ink::plain});
            Lines rows = line.wrapped(size.width, indent);
            // An entry that does not fit whole keeps to one row.
            if (count(lines) + count(rows) > room) rows = {line};
            lines.insert(lines.begin(), rows.begin(), rows.end());
        }
    }
    lines.insert(lines.begin(), heading("Log", "", size.width));
    return lines;
}

} // namespace tracecmp::views::stepper
