#include "tools/views/story.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/utf8.hpp"
#include "tools/views/event_words.hpp"
#include "tools/views/laps.hpp"

namespace tracecmp::views {
namespace {

using RowKind = StoryRow::Kind;

constexpr int deepest_indent = 8;
constexpr int widest_name = 24;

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

Ink ink_of(const StoryRow& row) {
    if (row.kind == RowKind::printed) return Ink::string;
    if (row.kind == RowKind::error) return Ink::bad;
    if (row.kind != RowKind::event) return Ink::faint;

    const trace::Event& event = *row.event;
    if (event.call == "unhandled_exception" || event.result == trace::CallResult::threw)
        return Ink::bad;
    if (event.call == "allocate" || event.call == "free") return Ink::cost;
    if (event.call == "await_suspend") return Ink::point;
    return event.is_resumption() || event.call == "destroy" ? Ink::strong : Ink::plain;
}

/// The columns to the left of the events.
class Margin {
public:
    explicit Margin(const std::vector<StoryRow>& rows) {
        for (const StoryRow& row : rows) {
            frame_width_ = std::max(frame_width_, fmt::formatted_size("{}", row.frame));
            if (row.kind != RowKind::event) continue;
            line_width_ = std::max(line_width_, Line{line_of(row)}.width());
            who_width_ = std::max(who_width_, std::min(Line{row.who}.width(), widest_name));
            has_threads_ |= row.event->thread != 1;
        }
    }

    [[nodiscard]] Line heading() const { return cells("frame", "thread", "line", "coroutine"); }

    /// A frame's number stands only in its first row.
    Line of(const StoryRow& row) {
        const bool is_new = std::exchange(frame_, row.frame) != row.frame;
        const bool is_event = row.kind == RowKind::event;
        return cells(is_new ? std::to_string(row.frame) : "",
                     is_event ? std::to_string(row.event->thread) : "",
                     is_event ? line_of(row) : "", row.who);
    }

private:
    static std::string line_of(const StoryRow& row) {
        return line_text(row.event->line, row.event->file);
    }

    [[nodiscard]] Line cells(const std::string& frame, const std::string& thread,
                             const std::string& place, const std::string& who) const {
        Line line{fmt::format("{:>{}} ", frame, frame_width_)};
        if (has_threads_) line.add(fmt::format("{:>6} ", thread));
        line.pad_to(line.width() + line_width_ - Line{place}.width()).add(place).add("  ");
        const int end = line.width() + who_width_;
        return line.add(who).pad_to(end).add("  ");
    }

    std::size_t frame_width_ = 5;
    int line_width_ = 4;
    int who_width_ = 9;
    bool has_threads_ = false;
    int frame_ = 0;
};

std::string story_key(const trace::Trace& trace, const std::vector<StoryRow>& rows) {
    const auto has = [&](RowKind kind) {
        return std::ranges::contains(rows, kind, &StoryRow::kind);
    };
    std::string key = "An event is indented under the one that led to it.";
    if (trace.is_program) {
        key += trace.style == trace::Style::csharp ? " A frame is one MoveNext from outside."
                                                   : " A frame is one resume from outside.";
    }
    if (has(RowKind::printed)) key += " >: what the program printed.";
    if (has(RowKind::error)) key += " 2>: what it printed as an error.";
    if (has(RowKind::fold)) key += " --format json has the events that are left out.";
    return key;
}

} // namespace

std::vector<StoryRow> story_rows(const trace::Trace& trace, Laps laps) {
    return StoryTeller{trace, laps}.rows;
}

Lines story_lines(const StoryRow& row, int width) {
    const int indent = 2 * std::clamp(row.depth, 0, std::min(deepest_indent, width / 5));
    Line line;
    line.pad_to(indent);
    if (row.kind == RowKind::event && 2 * row.depth > indent)
        line.add(fmt::format("({} deep) ", row.depth), {Ink::faint});
    if (row.kind == RowKind::printed) line.add("> ", {Ink::faint});
    if (row.kind == RowKind::error) line.add("2> ", {Ink::faint});
    return line.add(row.text, {ink_of(row)}).wrapped(width, indent + 4);
}

std::string story(const trace::Trace& trace, const Terminal& terminal) {
    const std::vector<StoryRow> rows = story_rows(trace, Laps::folded);
    const bool has_events = std::ranges::contains(rows, RowKind::event, &StoryRow::kind);
    const int width = static_cast<int>(terminal.width);
    std::string text;
    const auto add = [&](const Line& line) {
        std::string painted = terminal.paint(line);
        painted.erase(painted.find_last_not_of(' ') + 1);
        text += painted + '\n';
    };
    if (!has_events) {
        for (const StoryRow& row : rows) std::ranges::for_each(story_lines(row, width), add);
        return text;
    }

    Margin margin{rows};
    add(Line{margin.heading().text() + "event", {Ink::strong}});
    for (const StoryRow& row : rows) {
        Line lead = margin.of(row);
        // Beside a very long name, or on a very narrow screen, the event has lines of its own.
        if (width - lead.width() < 20) add(std::exchange(lead, {}));
        const int start = lead.width();
        for (const Line& part : story_lines(row, width - start))
            add(std::exchange(lead, {}).pad_to(start).add(part));
    }
    return text + terminal.paragraph(story_key(trace, rows), Ink::faint);
}

} // namespace tracecmp::views
