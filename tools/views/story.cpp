#include "tools/views/story.hpp"

#include <utility>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::views {
namespace {

using RowKind = StoryRow::Kind;

/// As a terminal would have shown them, so that a program's columns stay in line.
std::string with_tabs_expanded(std::string_view text) {
    constexpr std::size_t tab_stop = 8;
    std::string line;
    for (std::size_t tab = text.find('\t'); tab != std::string_view::npos; tab = text.find('\t')) {
        const std::string_view cell = text.substr(0, tab);
        line.append(cell).append(tab_stop - display_width(printable(cell)) % tab_stop, ' ');
        text.remove_prefix(tab + 1);
    }
    return line.append(text);
}

class StoryTeller {
public:
    StoryTeller(const trace::Trace& trace, Laps laps) : words_{trace} {
        for (const trace::Frame& frame : trace.frames) {
            for (const trace::Event& event : frame.events) events_.push_back(&event);
        }
        if (laps == Laps::folded) folds_ = folds_in(events_);
        for (const trace::Frame& frame : trace.frames) tell(frame);
        for (StoryRow& row : rows) {
            if (row.event == nullptr) row.text = with_tabs_expanded(row.text);
        }
    }

    std::vector<StoryRow> rows;

private:
    void tell(const trace::Frame& frame) {
        auto printed = frame.printed.begin();
        for (std::size_t i = 0; i < frame.events.size(); ++i) {
            for (; printed != frame.printed.end() && printed->after <= i; ++printed)
                add_printed(*printed, frame.number);
            add_event(frame.events[i], frame.number);
        }
        for (; printed != frame.printed.end(); ++printed) add_printed(*printed, frame.number);
    }

    void add_event(const trace::Event& event, int frame) {
        const std::size_t index = events_told_++;
        if (next_fold_ < folds_.size() && index >= folds_[next_fold_].begin) {
            const Fold& fold = folds_[next_fold_];
            if (index == fold.begin) add_fold(fold, frame);
            if (index + 1 == fold.end) ++next_fold_;
            return;
        }
        rows.push_back(
            {RowKind::event, frame, words_.what(event), &event, words_.who(event.id), event.depth});
        if (std::string values = held_values(event); !values.empty())
            rows.push_back(
                {RowKind::values, frame, std::move(values), &event, {}, event.depth + 1});
    }

    void add_fold(const Fold& fold, int frame) {
        const std::string events =
            counted(static_cast<std::int64_t>(fold.end - fold.begin), "event");
        const std::string laps = counted(static_cast<std::int64_t>(fold.laps), "more lap");
        rows.push_back({.kind = RowKind::fold,
                        .frame = frame,
                        .text = fold.laps == 0 ? fmt::format("... {} left out", events)
                                               : fmt::format("... {} like that, {}", laps, events),
                        .depth = fold.laps == 0 ? 0 : events_[fold.begin]->depth});
    }

    /// The pieces of a line join up again where the events between them are left out.
    void add_printed(const trace::Printed& printed, int frame) {
        const RowKind kind = printed.is_error ? RowKind::error : RowKind::printed;
        const bool was_open = std::exchange(line_is_open_, !printed.text.ends_with('\n'));
        if (!was_open || rows.back().kind != kind) rows.push_back({kind, frame});
        rows.back().text += std::string_view{printed.text}.substr(0, printed.text.find('\n'));
    }

    EventWords words_;
    std::vector<const trace::Event*> events_;
    std::vector<Fold> folds_;
    std::size_t events_told_ = 0;
    std::size_t next_fold_ = 0;
    bool line_is_open_ = false;
};

} // namespace

std::vector<StoryRow> story_rows(const trace::Trace& trace, Laps laps) {
    return StoryTeller{trace, laps}.rows;
}

} // namespace tracecmp::views
