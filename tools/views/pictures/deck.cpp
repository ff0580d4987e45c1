#include "tools/views/pictures/deck.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::views::pictures {
namespace {

constexpr Box whole_slide{0, 0, 1920, 1080};
constexpr Box inside_margins{60, 36, 1860, 1056};
constexpr Font small_print{.color = colors::faint};

/// Gives the bottom of what it has drawn.
double draw_paragraph(Canvas& canvas, double top, std::string_view text, const Font& font,
                      std::size_t most_lines) {
    const auto lines = lines_within(text, font.letters_in(inside_margins.width()), most_lines);
    canvas.lines({inside_margins.left, top}, lines, font);
    return top + font.line_height() * static_cast<double>(lines.size());
}

/// Draws upwards from `bottom`, and gives the top, as does draw_legend().
double draw_notes(Canvas& canvas, double bottom, std::vector<std::string> notes, const Font& font) {
    std::erase(notes, "");
    if (notes.empty()) return bottom;
    const auto lines = lines_within(joined(notes, " "), font.letters_in(inside_margins.width()), 3);
    const double top = bottom - font.line_height() * static_cast<double>(lines.size());
    canvas.lines({inside_margins.left, top}, lines, font);
    return top;
}

double draw_legend(Canvas& canvas, double bottom, const std::vector<LegendKey>& legend) {
    constexpr Font font;
    constexpr double row_height = 34;
    constexpr double sample_width = 48;
    constexpr double text_offset = sample_width + 12;
    const auto meanings = mapped(legend, [&](const LegendKey& key) {
        return lines_within(key.meaning, font.letters_in(inside_margins.width() - text_offset), 1)
            .front();
    });
    std::vector<Point> places;
    Point next{inside_margins.left, 0};
    for (const std::string& meaning : meanings) {
        const double width = text_offset + font.width_of(meaning);
        if (next.x + width > inside_margins.right)
            next = {inside_margins.left, next.y + row_height};
        places.push_back(next);
        next.x += width + 36;
    }
    const double top = bottom - next.y - row_height;
    for (std::size_t i = 0; i < legend.size(); ++i) {
        const Point at{places[i].x, top + places[i].y + row_height / 2};
        legend[i].draw_sample(canvas, {at.x, at.y - 13, at.x + sample_width, at.y + 13});
        canvas.text({at.x + text_offset, at.y}, meanings[i], font);
    }
    return top;
}

/// The end of the rows that fit in so many lines, from `begin` on. It takes at least one.
std::size_t end_of_slide(const Rows& rows, std::size_t begin, std::size_t lines) {
    std::size_t end = begin;
    for (std::size_t used = 0; end < rows.count; ++end) {
        const std::size_t own = rows.lines_of(end);
        used += own;
        if (used > lines && own > 0 && end > begin) break;
    }
    return end;
}

/// They stop short of the last row if the slides run out.
std::vector<RowRange> fill_slides(const Rows& rows, std::size_t lines) {
    std::vector<RowRange> ranges{{0, end_of_slide(rows, 0, lines)}};
    while (ranges.back().end < rows.count && ranges.size() < most_slides)
        ranges.push_back({ranges.back().end, end_of_slide(rows, ranges.back().end, lines)});
    return ranges;
}

RowRange last_rows(const Rows& rows) {
    std::size_t begin = rows.count;
    for (std::size_t used = 0; used + rows.lines_of(begin - 1) <= rows.lines_on_slide; --begin)
        used += rows.lines_of(begin - 1);
    while (rows.lines_of(begin) == 0) ++begin;
    return {begin, rows.count};
}

std::vector<RowRange> share_out(const Rows& rows) {
    std::vector<RowRange> ranges = fill_slides(rows, rows.lines_on_slide);
    if (ranges.back().end < rows.count) {
        ranges.back() = last_rows(rows);
        return ranges;
    }
    // Fewer lines on each slide keep the last from being nearly empty.
    for (std::size_t lines = rows.lines_on_slide - 1; ranges.size() > 1 && lines > 0; --lines) {
        std::vector<RowRange> evener = fill_slides(rows, lines);
        if (evener.size() > ranges.size() || evener.back().end < rows.count) break;
        ranges = std::move(evener);
    }
    return ranges;
}

} // namespace

LegendKey swatch_key(Rgb color, std::string label, std::string meaning) {
    const auto draw = [color, label = std::move(label)](Canvas& canvas, Box box) {
        canvas.path(Path{}.box(box), {color, colors::faint});
        canvas.text(box.middle(), label, {.anchor = Anchor::middle});
    };
    return {draw, std::move(meaning)};
}

LegendKey arrow_key(std::string dashes, std::string meaning) {
    const auto draw = [dashes = std::move(dashes)](Canvas& canvas, Box box) {
        const Point tail{box.left, box.middle().y};
        canvas.path(Path{}.move_to(tail).across_to(box.right - 10),
                    {.stroke = colors::faint, .width = 2.5, .dashes = dashes});
        canvas.path(Path{}.arrowhead(tail, {box.right, tail.y}, 14), {colors::faint});
    };
    return {draw, std::move(meaning)};
}

std::string run_title(const trace::Comparison& comparison, const trace::Trace& trace) {
    if (comparison.traces.size() == 1) return comparison.effect;
    return trace.name == comparison.effect ? trace.name : comparison.effect + ", " + trace.name;
}

std::string compiler_sentence(const trace::Trace& trace) {
    return trace.built_with.empty() ? "Its compiler is not recorded."
                                    : fmt::format("Built with {}.", trace.built_with);
}

std::string early_end_sentence(const trace::Trace& trace) {
    if (trace.failed())
        return fmt::format("{} did not run to its end: {}.", trace.name, trimmed(trace.cause, "."));
    if (trace.outcome != trace::Outcome::frame_limit) return "";
    return fmt::format("The run of {} was cut off after {}.", trace.name,
                       counted(trace.frame_count, trace.frame_word()));
}

bool Rows::fit_on_one_slide() const { return end_of_slide(*this, 0, lines_on_slide) == count; }

Deck::Deck(Captions captions) : body_{inside_margins} {
    Font title{.size = 44, .is_bold = true};
    if (title.width_of(captions.title) > inside_margins.width()) title.size = 32;
    frame_.title(lines_within(captions.title, 200, 1).front());
    frame_.path(Path{}.box(whole_slide), {colors::paper});
    body_.top = draw_paragraph(frame_, body_.top, captions.title, title, 2);
    body_.top = draw_paragraph(frame_, body_.top, captions.subtitle, {22, colors::faint}, 3) + 18;

    // The last line is kept for the number of the slide.
    body_.bottom -= small_print.line_height();
    body_.bottom =
        draw_notes(frame_, body_.bottom, std::move(captions.warnings), {.is_bold = true});
    body_.bottom = draw_notes(frame_, body_.bottom, std::move(captions.notes), small_print);
    body_.bottom = draw_legend(frame_, body_.bottom, captions.legend) - 8;
    frame_.path(Path{}.move_to({body_.left, body_.bottom}).across_to(body_.right),
                {.stroke = colors::rule, .width = 2});
    body_.bottom -= 12;
}

Picture Deck::draw(const Rows& rows, std::string_view noun,
                   const std::function<void(Canvas&, RowRange)>& draw_body) const {
    const std::vector<RowRange> ranges = share_out(rows);
    const double foot = inside_margins.bottom - small_print.line_height() / 2;
    Picture picture;
    std::size_t drawn_up_to = 0;
    for (const RowRange& range : ranges) {
        Canvas canvas = frame_;
        draw_body(canvas, range);
        if (range.begin > drawn_up_to) {
            const std::string lost =
                counted(static_cast<std::int64_t>(range.begin - drawn_up_to), noun);
            const std::string reason =
                fmt::format("because a picture has at most {} slides", most_slides);
            picture.omission =
                fmt::format("it leaves out {} before its last slide, {}", lost, reason);
            canvas.text({inside_margins.left, foot},
                        fmt::format("Left out before this slide: {}, {}.", lost, reason),
                        {.color = colors::bad, .is_bold = true});
        }
        if (ranges.size() > 1) {
            canvas.text({inside_margins.right, foot},
                        fmt::format("{} of {}", picture.slides.size() + 1, ranges.size()),
                        {.anchor = Anchor::end, .is_bold = true});
        }
        picture.slides.push_back(canvas.file(whole_slide));
        drawn_up_to = range.end;
    }
    return picture;
}

} // namespace tracecmp::views::pictures
