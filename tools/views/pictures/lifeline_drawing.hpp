// The left side of a slide of the sequence diagram. Time runs downwards. An arrow passes control
// from one line to another, and a dashed one gives it back.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tools/views/lifelines.hpp"
#include "tools/views/pictures/canvas.hpp"

namespace tracecmp::views::pictures {

class LifelineDrawing {
public:
    explicit LifelineDrawing(const std::vector<StoryRow>& rows);

    /// With that of the outside.
    [[nodiscard]] int column_count() const { return column_count_; }
    [[nodiscard]] int column_of(std::size_t row) const { return marks_[row].column; }
    /// The columns share the width of `box` evenly.
    [[nodiscard]] double middle_of(int column, Box box) const;
    static Rgb color_of(int column);

    /// `heights` has the y of each row's mark, from `first_row` on.
    void draw(Canvas& canvas, Box box, std::size_t first_row,
              std::span<const double> heights) const;

private:
    [[nodiscard]] Path line_in(int column, Box box, std::size_t first_row,
                               std::span<const double> heights) const;

    std::vector<LifelineMark> marks_;
    int column_count_ = 1;
};

} // namespace tracecmp::views::pictures
