// Rows of text in columns. A cell that is too wide for its column is wrapped, so a row has a height
// in lines.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/views/pictures/canvas.hpp"

namespace tracecmp::views::pictures {

struct TextCell {
    /// Anyone's.
    std::string text;
    Rgb color = colors::ink;
    /// With it, the cell is a badge of this colour.
    std::optional<Rgb> badge;
    bool is_bold = false;
    /// In letters.
    std::size_t indent = 0;
};

using TextRow = std::vector<TextCell>;

struct TextColumn {
    std::string heading;
    /// It is as wide as its widest cell, up to this many letters.
    std::size_t most_letters = 0;
    Anchor anchor = Anchor::start;
    std::size_t letters = heading.size();
};

class TextTable {
public:
    /// A cell that needs more than `most_lines` ends in an ellipsis.
    TextTable(std::vector<TextColumn> columns, std::size_t most_lines)
        : columns_{std::move(columns)}, most_lines_{most_lines} {}

    /// Call it for every row, before fit().
    void make_room_for(const TextRow& row);
    /// The last column takes whatever the others leave of `width`.
    void fit(int font_size, double width);

    [[nodiscard]] double line_height() const { return font_.line_height(); }
    /// How many lines of rows fit in that height, below the headings.
    [[nodiscard]] std::size_t lines_in(double height) const;
    [[nodiscard]] std::size_t last_letters() const { return columns_.back().letters; }
    [[nodiscard]] std::size_t lines_of(const TextRow& row) const;
    [[nodiscard]] double height_of(const TextRow& row) const {
        return line_height() * static_cast<double>(lines_of(row));
    }

    /// `at` is the top left corner. The headings take one line.
    void draw_headings(Canvas& canvas, Point at) const;
    void draw(Canvas& canvas, Point at, const TextRow& row) const;
    /// The headings, and the rows below them.
    void draw_rows(Canvas& canvas, Point at, std::span<const TextRow> rows) const;

private:
    [[nodiscard]] std::vector<std::string> wrapped(const TextRow& row, std::size_t column) const;

    std::vector<TextColumn> columns_;
    std::size_t most_lines_;
    Font font_;
};

} // namespace tracecmp::views::pictures
