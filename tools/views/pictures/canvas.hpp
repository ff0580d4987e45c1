// Shapes and text as SVG. It uses only paths, circles, text and groups, with their looks in plain
// attributes, because programs for slides drop style sheets, markers, patterns and much else.
//
// All text is monospaced. Its width is then known without a font, so nothing has to measure it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/views/line.hpp"

namespace tracecmp::views::pictures {

struct Point {
    double x = 0;
    double y = 0;
};

struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] Point middle() const { return {(left + right) / 2, (top + bottom) / 2}; }
};

namespace colors {
inline constexpr Rgb paper = 0xffffff;
inline constexpr Rgb stripe = 0xf1f3f7;
inline constexpr Rgb rule = 0xc9ceda;
inline constexpr Rgb ink = 0x171c28;
inline constexpr Rgb faint = 0x525b70;
inline constexpr Rgb good = 0x11753d;
inline constexpr Rgb bad = 0xc4222f;

/// For the nth of several lines, from 0. Each is dark enough for text.
Rgb of_series(std::size_t index);
/// That of a suspension point, to go under dark text. Point 0 is grey.
Rgb of_point(int point);
} // namespace colors

enum class Anchor : std::uint8_t { start, middle, end };

struct Font {
    static constexpr int smallest = 20;

    int size = smallest;
    Rgb color = colors::ink;
    Anchor anchor = Anchor::start;
    bool is_bold = false;

    /// A little more than any of the usual monospaced fonts takes.
    [[nodiscard]] double letter_width() const { return 0.61 * size; }
    [[nodiscard]] double line_height() const { return 1.4 * size; }
    [[nodiscard]] double width_of(std::string_view text) const;
    [[nodiscard]] std::size_t letters_in(double width) const;
};

/// How many letters wide anyone's text is drawn.
std::size_t letters_of(std::string_view text);

/// Anyone's text, wrapped. If it needs more lines than it may have, the last ends in an ellipsis.
std::vector<std::string> lines_within(std::string_view text, std::size_t letters,
                                      std::size_t most_lines);

class Path {
public:
    Path& move_to(Point point);
    Path& across_to(double x);
    Path& down_to(double y);
    Path& curve_to(Point first_control, Point second_control, Point end);
    Path& box(Box box);
    /// A triangle that points from `behind` to `tip`.
    Path& arrowhead(Point behind, Point tip, double length);

    [[nodiscard]] const std::string& data() const { return data_; }

private:
    std::string data_;
};

struct Pen {
    std::optional<Rgb> fill;
    std::optional<Rgb> stroke;
    double width = 1;
    /// The lengths of dashes and gaps, as in "6 4". Empty for a solid line.
    std::string dashes;
    /// For the report's style sheets.
    std::string_view class_name;
};

/// An attribute `data-NAME`, by which the report's scripts know a group.
using Datum = std::pair<std::string_view, int>;

class Canvas {
public:
    /// One line of anyone's text. `at.y` is the middle of the line.
    void text(Point at, std::string_view text, const Font& font);
    /// `at.y` is the top of the first.
    void lines(Point at, const std::vector<std::string>& lines, const Font& font);
    void path(const Path& path, const Pen& pen);
    void circle(Point middle, double radius, const Pen& pen);
    /// What a browser shows under the pointer, and a screen reader says.
    void title(std::string_view text);

    void begin_group(std::string_view class_name, const std::vector<Datum>& data);
    void end_group();

    /// A whole file with an element on each line. It begins with `file_opening`.
    [[nodiscard]] std::string file(Box view) const;
    /// An `svg` element for the report's page, on one line.
    [[nodiscard]] std::string element(Box view) const;

private:
    [[nodiscard]] std::string markup(Box view, std::string_view separator) const;

    std::vector<std::string> tags_;
};

/// Tells a file that tracecmp has drawn from any other.
inline constexpr std::string_view file_opening =
    "<?xml version='1.0' encoding='UTF-8'?>\n<!-- Drawn by tracecmp. -->\n";

} // namespace tracecmp::views::pictures
