// The lines and arrows of a sequence diagram, for a slide and for the report's page. Time runs
// downwards. Each coroutine has an upright line for as long as it lives, and the first line is the
// code outside them all. An arrow passes control from one line to another, and a dashed one gives
// it back.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tools/views/pictures/canvas.hpp"
#include "tools/views/story.hpp"

namespace tracecmp::views::pictures {

class Lifelines {
public:
    /// Coroutines beyond so many at once share the last column.
    static constexpr int most_columns = 12;

    /// What is drawn beside one row. Column 0 is the outside.
    struct Mark {
        /// That of its coroutine. It is 0 for a row that is no event.
        int column = 0;
        /// The column from which control comes to the coroutine.
        std::optional<int> from;
        /// The column to which the coroutine gives control back.
        std::optional<int> back;
    };

    /// Where some of the rows are drawn.
    struct Placement {
        /// The columns share its width evenly.
        Box box;
        std::size_t first_row = 0;
        /// The height of each row's mark, from that row on.
        std::vector<double> heights;
        /// Of the strokes, the dots and the arrowheads.
        double scale = 1;
    };

    explicit Lifelines(const std::vector<StoryRow>& rows);

    /// With that of the outside.
    [[nodiscard]] int column_count() const { return column_count_; }
    [[nodiscard]] int column_of(std::size_t row) const { return marks_[row].column; }
    [[nodiscard]] double middle_of(int column, Box box) const;
    static Rgb color_of(int column);

    /// Each column is a group with its number in `data-column`.
    void draw(Canvas& canvas, const Placement& placement) const;

private:
    struct Life {
        int column = 0;
        std::size_t first_row = 0;
        std::size_t last_row = 0;
    };

    [[nodiscard]] Path lives_in(int column, const Placement& placement) const;
    void draw_marks(Canvas& canvas, int column, const Placement& placement) const;

    std::vector<Mark> marks_;
    std::vector<Life> lives_;
    int column_count_ = 1;
};

} // namespace tracecmp::views::pictures
