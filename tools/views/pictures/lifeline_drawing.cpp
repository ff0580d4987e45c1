#include "tools/views/pictures/lifeline_drawing.hpp"

#include <algorithm>

namespace tracecmp::views::pictures {
namespace {

/// A coroutine can pass control to itself, and then the arrow is a hook.
void draw_transfer(Canvas& canvas, Point from, double to, const Pen& pen) {
    const double side = to > from.x ? 1 : -1;
    const Point tip{to - 8 * side, from.y};
    Path shaft;
    if (from.x == to) {
        shaft.move_to({to, from.y - 14}).across_to(to + 28).down_to(from.y);
    } else {
        shaft.move_to(from);
    }
    canvas.path(shaft.across_to(tip.x - 8 * side), pen);
    canvas.path(Path{}.arrowhead({tip.x - side, tip.y}, tip, 14), {.fill = pen.stroke});
}

} // namespace

LifelineDrawing::LifelineDrawing(const std::vector<StoryRow>& rows) : marks_{lifeline_marks(rows)} {
    for (const LifelineMark& mark : marks_)
        column_count_ = std::max(column_count_, mark.column + 1);
}

double LifelineDrawing::middle_of(int column, Box box) const {
    return box.left + (column + 0.5) * box.width() / column_count_;
}

Rgb LifelineDrawing::color_of(int column) {
    return column == 0 ? colors::faint : colors::of_series(static_cast<std::size_t>(column - 1));
}

// A line that began on an earlier slide comes in at the top, and one that goes on leaves at the
// bottom.
Path LifelineDrawing::line_in(int column, Box box, std::size_t first_row,
                              std::span<const double> heights) const {
    const double x = middle_of(column, box);
    if (column == 0) return Path{}.move_to({x, box.top}).down_to(box.bottom);

    const std::size_t end_row = first_row + heights.size();
    Path line;
    // In the last column, many lives can overlap.
    std::size_t drawn_up_to = first_row;
    for (std::size_t row = 0; row < end_row && drawn_up_to < end_row; ++row) {
        const auto& last_row = marks_[row].last_row;
        if (marks_[row].column != column || !last_row || *last_row < drawn_up_to) continue;
        line.move_to({x, row < first_row ? box.top : heights[row - first_row]})
            .down_to(*last_row >= end_row ? box.bottom : heights[*last_row - first_row]);
        drawn_up_to = *last_row + 1;
    }
    return line;
}

void LifelineDrawing::draw(Canvas& canvas, Box box, std::size_t first_row,
                           std::span<const double> heights) const {
    for (int column = 0; column < column_count_; ++column)
        canvas.path(line_in(column, box, first_row, heights),
                    {.stroke = color_of(column), .width = 2});
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const LifelineMark& mark = marks_[first_row + i];
        if (mark.column == 0) continue;
        const Rgb color = color_of(mark.column);
        const Point dot{middle_of(mark.column, box), heights[i]};
        canvas.circle(dot, 6, {color});
        if (mark.from)
            draw_transfer(canvas, {middle_of(*mark.from, box), dot.y}, dot.x,
                          {.stroke = color, .width = 3});
        if (mark.back)
            draw_transfer(canvas, dot, middle_of(*mark.back, box),
                          {.stroke = color, .width = 3, .dashes = "6 6"});
    }
}

} // namespace tracecmp::views::pictures
