#include "tools/views/pictures/text_table.hpp"

#include <algorithm>

#include "tools/support/mapped.hpp"

namespace tracecmp::views::pictures {
namespace {

constexpr std::size_t letters_between_columns = 2;

} // namespace

void TextTable::make_room_for(const TextRow& row) {
    for (std::size_t i = 0; i + 1 < columns_.size(); ++i) {
        TextColumn& column = columns_[i];
        column.letters =
            std::max(column.letters, std::min(letters_of(row[i].text), column.most_letters));
    }
}

void TextTable::fit(int font_size, double width) {
    font_.size = font_size;
    std::size_t taken = 0;
    for (std::size_t i = 0; i + 1 < columns_.size(); ++i)
        taken += columns_[i].letters + letters_between_columns;
    // With too large a font there may be nothing left. The caller then tries a smaller one.
    constexpr std::size_t least_letters = 4;
    columns_.back().letters = std::max(font_.letters_in(width), taken + least_letters) - taken;
}

std::size_t TextTable::lines_in(double height) const {
    return static_cast<std::size_t>(height / line_height()) - 1;
}

std::vector<std::string> TextTable::wrapped(const TextRow& row, std::size_t column) const {
    const std::size_t letters = columns_[column].letters;
    return lines_within(row[column].text, letters - std::min(row[column].indent, letters / 2),
                        most_lines_);
}

std::size_t TextTable::lines_of(const TextRow& row) const {
    std::size_t lines = 1;
    for (std::size_t i = 0; i < columns_.size(); ++i)
        lines = std::max(lines, wrapped(row, i).size());
    return lines;
}

void TextTable::draw_headings(Canvas& canvas, Point at) const {
    draw(canvas, at, mapped(columns_, [](const TextColumn& column) {
             return TextCell{.text = column.heading, .color = colors::faint, .is_bold = true};
         }));
}

void TextTable::draw(Canvas& canvas, Point at, const TextRow& row) const {
    const auto width_of = [&](std::size_t letters) {
        return font_.letter_width() * static_cast<double>(letters);
    };
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const TextCell& cell = row[i];
        const TextColumn& column = columns_[i];
        const double right = at.x + width_of(column.letters);
        if (cell.badge) {
            canvas.path(Path{}.box({at.x - 6, at.y + 2, right + 6, at.y + line_height() - 2}),
                        {cell.badge, colors::faint});
        }
        const double start = at.x + width_of(std::min(cell.indent, column.letters / 2));
        canvas.lines({column.anchor == Anchor::end ? right : start, at.y}, wrapped(row, i),
                     {font_.size, cell.color, column.anchor, cell.is_bold});
        at.x = right + width_of(letters_between_columns);
    }
}

void TextTable::draw_rows(Canvas& canvas, Point at, std::span<const TextRow> rows) const {
    draw_headings(canvas, at);
    at.y += line_height();
    for (const TextRow& row : rows) {
        draw(canvas, at, row);
        at.y += height_of(row);
    }
}

} // namespace tracecmp::views::pictures
