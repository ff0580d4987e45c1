// The timeline: the whole run from left to right. On top, the bytes that each variant has allocated
// so far. Below, where the baseline's coroutines were.
//
// The page packs the coroutines into four rows, and tells their places apart by colour and by
// tooltips. A slide has no pointer, so here each place has a row of its own, with its name.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "tools/support/mapped.hpp"
#include "tools/support/numbers.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/event_steps.hpp"
#include "tools/views/pictures/deck.hpp"
#include "tools/views/pictures/stays.hpp"
#include "tools/views/pictures/text_table.hpp"
#include "tools/views/pictures/timeline_bars.hpp"
#include "tools/views/pictures/timeline_captions.hpp"

namespace tracecmp::views::pictures {
namespace {

constexpr std::array<std::string_view, most_charted> dash_patterns{"",         "16 8", "4 6",
                                                                   "20 6 4 6", "9 14", "4 5 4 18"};

/// The least of 1, 2, 5, 10, 20... that is at least `number`.
int round_up(double number) {
    for (int power = 1;; power *= 10) {
        for (const int factor : {1, 2, 5}) {
            if (factor * power >= number) return factor * power;
        }
    }
}

/// A machine has only `state = 1;` at a suspension point, so its C# original says more.
const trace::Identity& source_to_quote(const ReportedEffect& effect) {
    const std::vector<trace::Trace>& traces = effect.comparison.traces;
    if (traces.front().style != trace::Style::lowered) return traces.front();
    if (effect.original) return *effect.original;
    const auto csharp = std::ranges::find(traces, trace::Style::csharp, &trace::Trace::style);
    return csharp != traces.end() ? *csharp : traces.front();
}

class TimelineSlides {
public:
    TimelineSlides(const trace::Comparison& comparison, const trace::Identity& quoted)
        : comparison_{&comparison}, axis_{comparison},
          tracks_{tracks_of(comparison.traces.front(), quoted, axis_)},
          totals_{mapped(charted(comparison), &trace::Trace::allocations)},
          deck_{timeline_captions(comparison, totals_)}, table_{{{"coroutine", 18}, {"place"}}, 3} {
        for (std::size_t row = 0; row < tracks_.size(); ++row)
            table_.make_room_for(cells(row, true));
        table_.fit(Font::smallest, labels_width);
    }

    [[nodiscard]] Picture draw() const {
        const double room = deck_.body().height() - least_chart_height() - axis_height;
        const Rows rows{tracks_.size(),
                        [this](std::size_t row) { return table_.lines_of(cells(row, true)); },
                        table_.lines_in(room)};
        Picture picture = deck_.draw(
            rows, "row", [&](Canvas& canvas, RowRange range) { draw_slide(canvas, range, room); });
        if (picture.omission.empty() && totals_.size() < comparison_->traces.size())
            picture.omission = fmt::format("its chart has only the first {} runs", totals_.size());
        return picture;
    }

private:
    static constexpr double labels_width = 680;
    static constexpr double axis_height = 40;
    static constexpr double key_height = 32;

    [[nodiscard]] double least_chart_height() const {
        return std::max(170.0, key_height * static_cast<double>(totals_.size() + 1) + 24);
    }

    [[nodiscard]] TextRow cells(std::size_t row, bool has_name) const {
        return {{.text = has_name ? tracks_[row].coroutine : "", .is_bold = true},
                {tracks_[row].place.words}};
    }

    [[nodiscard]] bool is_named(std::size_t row, RowRange range) const {
        return row == range.begin || tracks_[row].coroutine != tracks_[row - 1].coroutine;
    }

    [[nodiscard]] Box plot() const {
        Box box = deck_.body();
        box.left += labels_width + 20;
        box.right -= 10;
        box.bottom -= axis_height;
        return box;
    }

    [[nodiscard]] double x_of(double moment) const { return plot().left + moment * plot().width(); }

    /// The rows get some of the room that they leave as padding, and the chart gets the rest.
    void draw_slide(Canvas& canvas, RowRange range, double room) const {
        double needed = table_.line_height();
        for (std::size_t row = range.begin; row < range.end; ++row)
            needed += table_.height_of(cells(row, is_named(row, range)));
        const auto count = static_cast<double>(std::max(range.end - range.begin, 1UZ));
        const double padding = std::min(28.0, (room - needed) / count);
        const double top = plot().bottom - needed - padding * count;

        draw_axis(canvas);
        draw_chart(canvas, {plot().left, plot().top + key_height, plot().right, top - 24});
        draw_tracks(canvas, range, top, padding);
        if (const trace::Divergence* first = marked_divergence(*comparison_)) {
            // A run may differ only by going on after all frames of the other.
            const double left = x_of(axis_.at(first->frame));
            const double right = std::max(x_of(axis_.at(first->frame, 1)), left + 8);
            draw_divergence(canvas, {left, plot().top + key_height, right, plot().bottom});
        }
    }

    void draw_axis(Canvas& canvas) const {
        const Font font{Font::smallest, colors::faint, Anchor::middle};
        const Box box = plot();
        const int frames = axis_.frame_count();
        const double label_width = font.width_of(grouped(frames)) + 24;
        const int gap = round_up(frames * label_width / box.width());
        const double y = box.bottom + axis_height / 2;
        Path grid;
        double free_from = 0;
        for (int frame = gap; frame <= frames; frame += gap) {
            const double x = x_of(axis_.at(frame, 0.5));
            const double half = font.width_of(grouped(frame)) / 2;
            if (x - half < free_from) continue;
            canvas.text({x, y}, grouped(frame), font);
            free_from = x + half + 12;
            // While every frame has a number, the lines stand between the frames.
            grid.move_to({gap == 1 ? x_of(axis_.at(frame)) : x, box.top + key_height})
                .down_to(box.bottom + 6);
        }
        canvas.path(grid, {.stroke = colors::rule});
        canvas.text({box.left - 30, y}, comparison_->frame_word(),
                    {Font::smallest, colors::faint, Anchor::end, true});
    }

    [[nodiscard]] Path staircase(const trace::Trace& trace, Box chart, double most_bytes) const {
        Path path;
        path.move_to({chart.left, chart.bottom});
        // By the pixel at which they are drawn.
        std::map<double, double> totals;
        double bytes = 0;
        for (const trace::Frame& frame : trace.frames) {
            for (const trace::Allocation& allocation : frame.allocations) {
                const double x = x_of(axis_.at_step(frame, allocation.step.value_or(0)));
                totals[2 * std::round(x / 2)] += static_cast<double>(allocation.bytes);
            }
        }
        for (const auto& [x, more] : totals) {
            bytes += more;
            path.across_to(x).down_to(chart.bottom - chart.height() * bytes / most_bytes);
        }
        return path.across_to(x_of(axis_.at(static_cast<int>(trace.frames.size()), 1)));
    }

    void draw_chart(Canvas& canvas, Box chart) const {
        const std::int64_t most = std::ranges::max(totals_, {}, &trace::Tally::bytes).bytes;
        const Font scale{Font::smallest, colors::faint, Anchor::end};
        const double left = deck_.body().left;
        canvas.text({left, chart.top - key_height / 2}, "allocated so far",
                    {.color = colors::faint, .is_bold = true});
        canvas.text({chart.left - 12, chart.bottom}, "0", scale);
        if (most > 0) canvas.text({chart.left - 12, chart.top - 4}, grouped(most) + " B", scale);
        canvas.path(Path{}.box(chart), {.stroke = colors::rule});

        for (std::size_t i = 0; i < totals_.size(); ++i) {
            const trace::Trace& trace = comparison_->traces[i];
            const Pen pen{.stroke = colors::of_series(i),
                          .width = 4,
                          .dashes = std::string{dash_patterns.at(i)}};
            const double lift = 6.0 * lines_covered_by(i, totals_);
            const Box own{chart.left, chart.top - lift, chart.right, chart.bottom - lift};
            if (!trace.frames.empty() && !trace.unrecorded.has(trace::Aspect::allocations))
                canvas.path(staircase(trace, own, std::max(static_cast<double>(most), 1.0)), pen);

            const Font font{.color = colors::of_series(i)};
            const double y = chart.top + key_height * (static_cast<double>(i) + 0.5) + 6;
            const std::string tally = ": " + tally_caption(trace, totals_[i]);
            const std::size_t letters = font.letters_in(labels_width - 110 - font.width_of(tally));
            canvas.path(Path{}.move_to({left, y}).across_to(left + 64), pen);
            canvas.text({left + 78, y},
                        lines_within(trace.name, std::max(letters, 4UZ), 1).front() + tally, font);
        }
    }

    void draw_tracks(Canvas& canvas, RowRange range, double top, double padding) const {
        const Box body = deck_.body();
        table_.draw_headings(canvas, {body.left, top});
        top += table_.line_height();
        for (std::size_t row = range.begin; row < range.end; ++row) {
            const bool is_first = is_named(row, range);
            canvas.path(
                Path{}.move_to({is_first ? body.left : plot().left, top}).across_to(plot().right),
                {.stroke = is_first ? colors::faint : colors::rule});
            table_.draw(canvas, {body.left, top + padding / 2}, cells(row, is_first));
            const double inset = 2 + padding / 5;
            draw_bars(canvas, tracks_[row],
                      {plot().left, top + inset, plot().right,
                       top + table_.line_height() + padding - inset});
            top += table_.height_of(cells(row, is_first)) + padding;
        }
    }

    static void draw_bars(Canvas& canvas, const Track& track, Box row) {
        const std::vector<Bar> bars = bars_of(track, row);
        Path boxes;
        for (const Bar& bar : bars)
            boxes.box({bar.left, row.top, std::max(bar.right, bar.left + least_bar), row.bottom});
        canvas.path(boxes,
                    {track.place.is_ending ? colors::ink : colors::of_point(track.place.point),
                     colors::ink});
        constexpr Font font{.anchor = Anchor::middle};
        for (const auto& [left, right, label] : bars) {
            if (font.width_of(label) + 4 <= right - left)
                canvas.text({(left + right) / 2, row.middle().y}, label, font);
        }
    }

    const trace::Comparison* comparison_;
    TimeAxis axis_;
    std::vector<Track> tracks_;
    /// Of each variant in the chart.
    std::vector<trace::Tally> totals_;
    Deck deck_;
    TextTable table_;
};

} // namespace

Picture timeline_picture(const ReportedEffect& effect) {
    const trace::Comparison& comparison = effect.comparison;
    const auto has_something = [](const trace::Trace& trace) {
        return !trace.frames.empty() && (!trace.is_program() || trace.event_count > 0);
    };
    if (std::ranges::none_of(comparison.traces, has_something)) return {};
    if (comparison.is_of_programs())
        return TimelineSlides{with_a_step_for_each_event(comparison), comparison.traces.front()}
            .draw();
    return TimelineSlides{comparison, source_to_quote(effect)}.draw();
}

} // namespace tracecmp::views::pictures
