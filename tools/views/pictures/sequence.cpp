// The sequence diagram: a run's story as the table tells it, with the lifelines on its left.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/pictures/deck.hpp"
#include "tools/views/pictures/lifeline_drawing.hpp"
#include "tools/views/pictures/text_table.hpp"

namespace tracecmp::views::pictures {
namespace {

bool is_printed(const StoryRow& row) {
    return row.kind == StoryRow::Kind::printed || row.kind == StoryRow::Kind::error;
}

/// A story keeps all that a folded loop has printed, which would fill slide after slide.
void add_printed(std::vector<StoryRow>& rows, std::span<const StoryRow> printed) {
    constexpr std::size_t most_in_a_row = 16;
    constexpr std::size_t kept_at_each_end = 4;
    if (printed.size() > most_in_a_row) {
        const auto folded = static_cast<std::int64_t>(printed.size() - 2 * kept_at_each_end);
        add_printed(rows, printed.first(kept_at_each_end));
        rows.push_back({.kind = StoryRow::Kind::fold,
                        .frame = rows.back().frame,
                        .text = "... " + counted(folded, "more printed line")});
        printed = printed.last(kept_at_each_end);
    }
    for (const StoryRow& row : printed)
        rows.emplace_back(row).text.insert(0, row.kind == StoryRow::Kind::error ? "2>\u00a0"
                                                                                : ">\u00a0");
}

/// The story, and below it the mistakes that the run has shown.
std::vector<StoryRow> rows_to_draw(const trace::Trace& trace) {
    const std::vector<StoryRow> story = story_rows(trace, Laps::folded);
    std::vector<StoryRow> rows;
    for (auto next = story.begin(); next != story.end();) {
        const auto after_printed = std::ranges::find_if_not(next, story.end(), is_printed);
        add_printed(rows, {next, after_printed});
        next = after_printed;
        if (next != story.end()) rows.push_back(*next++);
    }
    for (const trace::Mistake& mistake : trace.mistakes()) {
        const std::string line = line_text(mistake.line, mistake.file);
        rows.push_back({.kind = StoryRow::Kind::error,
                        .frame = rows.empty() ? 0 : rows.back().frame,
                        .text = fmt::format("Mistake{}: {}", line.empty() ? "" : " at line " + line,
                                            mistake.text)});
    }
    return rows;
}

constexpr std::size_t widest_who = 28;

/// It is on every row, so a long name is shortened and not wrapped. Its number stays.
std::string short_who(const StoryRow& row) {
    if (letters_of(row.who) <= widest_who) return row.who;
    const std::string number = fmt::format(" #{}", row.event->id);
    return lines_within(row.who, widest_who - number.size(), 1).front() + number;
}

Rgb text_color(StoryRow::Kind kind) {
    switch (kind) {
    case StoryRow::Kind::event: return colors::ink;
    case StoryRow::Kind::printed: return colors::good;
    case StoryRow::Kind::error: return colors::bad;
    default: return colors::faint;
    }
}

Captions sequence_captions(const trace::Comparison& comparison, const trace::Trace& trace,
                           const LifelineDrawing& lifelines) {
    const auto draw_dot = [](Canvas& canvas, Box box) {
        const Rgb color = LifelineDrawing::color_of(1);
        canvas.path(Path{}.move_to({box.middle().x, box.top}).down_to(box.bottom),
                    {.stroke = color, .width = 2});
        canvas.circle(box.middle(), 6, Pen{color});
    };
    Captions captions{
        .title = run_title(comparison, trace) + ": the calls, in order",
        .subtitle = compiler_sentence(trace),
        .legend = {{draw_dot, "an event of a coroutine"},
                   arrow_key("", "passes control"),
                   arrow_key("6 6", "gives it back"),
                   swatch_key(colors::paper, ">", "printed"),
                   swatch_key(colors::paper, "2>", "printed to stderr")},
        .notes = {"The first line is the code outside the coroutines. An event is indented under "
                  "the one that led to it."}};
    if (!trace.is_program())
        captions.subtitle += fmt::format(" Run with {}.", scenario_caption(comparison.scenario));
    if (lifelines.column_count() > most_lifelines) {
        captions.notes.push_back(
            fmt::format("Coroutines beyond {} at once share the last line.", most_lifelines));
    }
    captions.warnings = {early_end_sentence(trace)};
    return captions;
}

class SequenceSlides {
public:
    SequenceSlides(const trace::Comparison& comparison, const trace::Trace& trace)
        : story_{rows_to_draw(trace)}, lifelines_{story_},
          deck_{sequence_captions(comparison, trace, lifelines_)},
          table_{{{std::string{trace.frame_word()}, 6, Anchor::end},
                  {"line", 18, Anchor::end},
                  {"coroutine", widest_who},
                  {"event"}},
                 6},
          lines_box_{deck_.body()} {
        lines_box_.right = lines_box_.left + std::min(96.0 * lifelines_.column_count(), 570.0);
        for (std::size_t row = 0; row < story_.size(); ++row)
            table_.make_room_for(cells(row, true));

        // A short story gets large text. A long one gets the smallest only if its rows are crowded.
        constexpr std::size_t letters_wanted = 60;
        for (const int size : {30, 27, 24, Font::smallest}) {
            table_.fit(size, deck_.body().right - text_left());
            if (table_.last_letters() >= letters_wanted &&
                (size <= 24 || rows().fit_on_one_slide()))
                break;
        }
    }

    [[nodiscard]] Picture draw() const {
        return deck_.draw(rows(), "row",
                          [this](Canvas& canvas, RowRange range) { draw_rows(canvas, range); });
    }

private:
    [[nodiscard]] double text_left() const { return lines_box_.right + 12; }

    [[nodiscard]] TextRow cells(std::size_t index, bool shows_frame) const {
        constexpr int deepest = 8;
        const StoryRow& row = story_[index];
        const bool is_event = row.kind == StoryRow::Kind::event;
        return {{.text = shows_frame ? grouped(row.frame) : "", .is_bold = true},
                {is_event ? line_text(row.event->line, row.event->file) : "", colors::faint},
                {is_event ? short_who(row) : "",
                 LifelineDrawing::color_of(lifelines_.column_of(index))},
                {.text = row.text,
                 .color = text_color(row.kind),
                 .indent = 2 * static_cast<std::size_t>(std::min(row.depth, deepest))}};
    }

    [[nodiscard]] bool is_values(std::size_t index) const {
        return index < story_.size() && story_[index].kind == StoryRow::Kind::values;
    }

    /// What a coroutine holds stays on the slide of its event.
    [[nodiscard]] Rows rows() const {
        const auto lines_of = [this](std::size_t row) -> std::size_t {
            if (is_values(row)) return 0;
            return table_.lines_of(cells(row, false)) +
                   (is_values(row + 1) ? table_.lines_of(cells(row + 1, false)) : 0);
        };
        return {story_.size(), lines_of, table_.lines_in(deck_.body().height())};
    }

    void draw_rows(Canvas& canvas, RowRange range) const {
        const Box body = deck_.body();
        table_.draw_headings(canvas, {text_left(), body.top});
        Box box = lines_box_;
        box.top += table_.line_height();
        std::vector<double> heights;
        double top = box.top;
        bool is_striped = false;
        for (std::size_t row = range.begin; row < range.end; ++row) {
            const TextRow text =
                cells(row, row == range.begin || story_[row].frame != story_[row - 1].frame);
            const double bottom = top + table_.height_of(text);
            if (!is_values(row)) is_striped = !is_striped;
            if (is_striped)
                canvas.path(Path{}.box({body.left, top, body.right, bottom}), {colors::stripe});
            table_.draw(canvas, {text_left(), top}, text);
            heights.push_back(top + table_.line_height() / 2);
            top = bottom;
        }
        box.bottom = top;
        lifelines_.draw(canvas, box, range.begin, heights);
        draw_heads(canvas, range);
    }

    /// Above each line stand the numbers of the coroutines that have events on it on this slide.
    void draw_heads(Canvas& canvas, RowRange range) const {
        std::map<int, std::set<int>> ids;
        for (std::size_t row = range.begin; row < range.end; ++row) {
            if (const int column = lifelines_.column_of(row); column > 0)
                ids[column].insert(story_[row].event->id);
        }
        std::map<int, std::vector<std::string>> labels{{0, {"outside", "out"}}};
        for (const auto& [column, own] : ids) {
            const auto words = mapped(own, [](int id) { return fmt::format("#{}", id); });
            labels[column] = {joined(words, " "), words.front() + "…"};
        }
        for (const auto& [column, choices] : labels) {
            const Font font{Font::smallest, LifelineDrawing::color_of(column), Anchor::middle,
                            true};
            const auto label = std::ranges::find_if(choices, [&](const std::string& choice) {
                return font.width_of(choice) + 6 <= lines_box_.width() / lifelines_.column_count();
            });
            if (label == choices.end()) continue;
            canvas.text({lifelines_.middle_of(column, lines_box_),
                         lines_box_.top + table_.line_height() / 2},
                        *label, font);
        }
    }

    std::vector<StoryRow> story_;
    LifelineDrawing lifelines_;
    Deck deck_;
    TextTable table_;
    Box lines_box_;
};

} // namespace

Picture sequence_picture(const trace::Comparison& comparison, const trace::Trace& trace) {
    return trace.event_count == 0 ? Picture{} : SequenceSlides{comparison, trace}.draw();
}

} // namespace tracecmp::views::pictures
