#include "tools/views/pictures/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"
#include "tools/views/syntax.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views::pictures {
namespace {

/// As printable(). XML also forbids two characters that a terminal lets through.
std::string legal_in_xml(std::string_view text) {
    std::string legal = printable(text);
    replace_all(legal, "\xef\xbf\xbe", "\\ufffe");
    replace_all(legal, "\xef\xbf\xbf", "\\uffff");
    return legal;
}

std::string escaped(std::string_view text) {
    std::string markup = as_html(legal_in_xml(text));
    // SVG drops a leading space and joins a run of them, but it keeps no-break spaces.
    if (markup.starts_with(' ')) markup.replace(0, 1, "\u00a0");
    replace_all(markup, "  ", " \u00a0");
    return markup;
}

/// To a tenth of a pixel, and with no minus sign on a zero.
double tenths(double length) { return std::round(length * 10) / 10 + 0.0; }

std::string pair_text(Point point) {
    return fmt::format("{} {}", tenths(point.x), tenths(point.y));
}

std::string attributes_of(const Pen& pen) {
    std::string text = pen.fill ? fmt::format(" fill='#{:06x}'", *pen.fill) : " fill='none'";
    if (pen.stroke)
        text += fmt::format(" stroke='#{:06x}' stroke-width='{}'", *pen.stroke, tenths(pen.width));
    if (!pen.dashes.empty()) text += fmt::format(" stroke-dasharray='{}'", pen.dashes);
    if (!pen.class_name.empty()) text += fmt::format(" class='{}'", pen.class_name);
    return text;
}

} // namespace

Rgb colors::of_series(std::size_t index) {
    constexpr auto all = std::to_array<Rgb>({0xb0440d, 0x1f5fcc, 0x08735a, 0x7a3ccc, 0x776000});
    return all.at(index % all.size());
}

Rgb colors::of_point(int point) {
    if (point <= 0) return rule;
    return point_palette.at(static_cast<std::size_t>(point - 1) % point_palette.size());
}

double Font::width_of(std::string_view text) const {
    return letter_width() * static_cast<double>(letters_of(text));
}

std::size_t Font::letters_in(double width) const {
    return static_cast<std::size_t>(std::max(width, 0.0) / letter_width());
}

std::size_t letters_of(std::string_view text) { return display_width(legal_in_xml(text)); }

std::vector<std::string> lines_within(std::string_view text, std::size_t letters,
                                      std::size_t most_lines) {
    // A printed line can have megabytes, and this is more than any lines here can hold.
    constexpr std::size_t most_bytes = 4096;
    std::vector<std::string> lines = wrap(legal_in_xml(text.substr(0, most_bytes)), letters);
    if (lines.size() <= most_lines && text.size() <= most_bytes) return lines;
    lines.resize(std::min(lines.size(), most_lines));
    lines.back().resize(bytes_that_fit(lines.back(), letters - 1));
    lines.back() += "…";
    return lines;
}

Path& Path::move_to(Point point) {
    data_ += 'M' + pair_text(point);
    return *this;
}

Path& Path::across_to(double x) {
    data_ += fmt::format("H{}", tenths(x));
    return *this;
}

Path& Path::down_to(double y) {
    data_ += fmt::format("V{}", tenths(y));
    return *this;
}

Path& Path::curve_to(Point first_control, Point second_control, Point end) {
    data_ += fmt::format("C{} {} {}", pair_text(first_control), pair_text(second_control),
                         pair_text(end));
    return *this;
}

Path& Path::box(Box box) {
    move_to({box.left, box.top}).across_to(box.right).down_to(box.bottom).across_to(box.left);
    data_ += 'z';
    return *this;
}

Path& Path::arrowhead(Point behind, Point tip, double length) {
    const double scale = length / std::hypot(behind.x - tip.x, behind.y - tip.y);
    const Point back{(behind.x - tip.x) * scale, (behind.y - tip.y) * scale};
    const Point half_base{0.45 * back.y, -0.45 * back.x};
    move_to(tip);
    data_ += fmt::format("l{} {}z", pair_text({back.x + half_base.x, back.y + half_base.y}),
                         pair_text({-2 * half_base.x, -2 * half_base.y}));
    return *this;
}

void Canvas::text(Point at, std::string_view text, const Font& font) {
    if (text.empty()) return;
    const double baseline = at.y + 0.35 * font.size;
    std::string tag = fmt::format("<text x='{}' y='{}'", std::lround(at.x), std::lround(baseline));
    if (font.size != Font::smallest) tag += fmt::format(" font-size='{}'", font.size);
    if (font.color != colors::ink) tag += fmt::format(" fill='#{:06x}'", font.color);
    if (font.is_bold) tag += " font-weight='bold'";
    if (font.anchor != Anchor::start)
        tag += fmt::format(" text-anchor='{}'", font.anchor == Anchor::end ? "end" : "middle");
    tags_.push_back(fmt::format("{}>{}</text>", tag, escaped(text)));
}

void Canvas::lines(Point at, const std::vector<std::string>& lines, const Font& font) {
    for (const std::string& line : lines) {
        text({at.x, at.y + font.line_height() / 2}, line, font);
        at.y += font.line_height();
    }
}

void Canvas::path(const Path& path, const Pen& pen) {
    if (!path.data().empty())
        tags_.push_back(fmt::format("<path d='{}'{}/>", path.data(), attributes_of(pen)));
}

void Canvas::circle(Point middle, double radius, const Pen& pen) {
    tags_.push_back(fmt::format("<circle cx='{}' cy='{}' r='{}'{}/>", tenths(middle.x),
                                tenths(middle.y), tenths(radius), attributes_of(pen)));
}

void Canvas::title(std::string_view text) {
    tags_.push_back(fmt::format("<title>{}</title>", escaped(text)));
}

void Canvas::begin_group(std::string_view class_name, const std::vector<Datum>& data) {
    std::string tag = fmt::format("<g class='{}'", class_name);
    for (const auto& [name, value] : data) tag += fmt::format(" data-{}='{}'", name, value);
    tags_.push_back(tag + '>');
}

void Canvas::end_group() { tags_.emplace_back("</g>"); }

std::string Canvas::markup(Box view, std::string_view separator) const {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='{2} {0} {1}' "
        "font-family='Menlo, Consolas, DejaVu Sans Mono, Courier New, monospace' font-size='{3}' "
        "fill='#{4:06x}'>{5}{6}{5}</svg>",
        view.width(), view.height(), pair_text({view.left, view.top}), Font::smallest, colors::ink,
        separator, joined(tags_, separator));
}

std::string Canvas::file(Box view) const {
    return fmt::format("{}{}\n", file_opening, markup(view, "\n"));
}

std::string Canvas::element(Box view) const { return markup(view, ""); }

} // namespace tracecmp::views::pictures
