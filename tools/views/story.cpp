#include "tools/views/story.hpp"

#include <utility>

#include <fmt/format.h>

#include "tools/support/mapped.hpp"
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
    StoryTeller(const trace::Trace& trace, Laps laps)
        : words_{trace}, passages_{passages_of(trace)} {
        if (laps == Laps::folded)
            folds_ =
                folds_in(mapped(passages_, [](const Passage& it) { return it.events.data(); }));
        for (const trace::Frame& frame : trace.frames) tell(frame);
        for (StoryRow& row : rows) {
            if (row.event == nullptr) row.text = with_tabs_expanded(row.text);
        }
    }

    std::vector<StoryRow> rows;

private:
    void tell(const trace::Frame& frame) {
        auto printed = frame.printed.begin();
        step_ = 0;
        for (; next_ < passages_.size() && passages_[next_].frame == &frame; ++next_) {
            for (; printed != frame.printed.end() && printed->after <= passages_[next_].first;
                 ++printed)
                add_printed(*printed, frame.number);
            step_ = passages_[next_].step;
            if (!is_left_out()) add_passage(passages_[next_]);
        }
        for (; printed != frame.printed.end(); ++printed) add_printed(*printed, frame.number);
    }

    /// Whether the next passage is in a fold. The first of a fold adds the fold's row.
    bool is_left_out() {
        if (next_fold_ == folds_.size() || next_ < folds_[next_fold_].begin) return false;
        const Fold& fold = folds_[next_fold_];
        if (next_ == fold.begin) add_fold(fold);
        if (next_ + 1 == fold.end) ++next_fold_;
        return true;
    }

    void add_passage(const Passage& passage) {
        const trace::Event& event = passage.events.front();
        const int frame = passage.frame->number;
        if (passage.is_folded) {
            rows.push_back({RowKind::library,
                            frame,
                            words_.what_library_did(passage.events),
                            &event,
                            {},
                            passage.depth,
                            step_});
            return;
        }
        rows.push_back({RowKind::event, frame, words_.what(event), &event, words_.who(event.id),
                        passage.depth, step_});
        if (std::string values = held_values(event); !values.empty())
            rows.push_back(
                {RowKind::values, frame, std::move(values), &event, {}, passage.depth + 1, step_});
    }

    void add_fold(const Fold& fold) {
        std::int64_t count = 0;
        for (std::size_t i = fold.begin; i < fold.end; ++i)
            count += std::ssize(passages_[i].events);
        const std::string events = counted(count, "event");
        const std::string laps = counted(static_cast<std::int64_t>(fold.laps), "more lap");
        const Passage& first = passages_[fold.begin];
        rows.push_back({.kind = RowKind::fold,
                        .frame = first.frame->number,
                        .text = fold.laps == 0 ? fmt::format("... {} left out", events)
                                               : fmt::format("... {} like that, {}", laps, events),
                        .depth = fold.laps == 0 ? 0 : first.depth,
                        .step = step_});
    }

    /// The pieces of a line join up again where the events between them are left out.
    void add_printed(const trace::Printed& printed, int frame) {
        const RowKind kind = printed.is_error ? RowKind::error : RowKind::printed;
        const bool was_open = std::exchange(line_is_open_, !printed.text.ends_with('\n'));
        if (!was_open || rows.back().kind != kind)
            rows.push_back({.kind = kind, .frame = frame, .step = step_});
        rows.back().text += std::string_view{printed.text}.substr(0, printed.text.find('\n'));
    }

    EventWords words_;
    std::vector<Passage> passages_;
    std::vector<Fold> folds_;
    /// The index of the next passage, and the step of the last.
    std::size_t next_ = 0;
    int step_ = 0;
    std::size_t next_fold_ = 0;
    bool line_is_open_ = false;
};

} // namespace

std::vector<StoryRow> story_rows(const trace::Trace& trace, Laps laps) {
    return StoryTeller{trace, laps}.rows;
}

} // namespace tracecmp::views
