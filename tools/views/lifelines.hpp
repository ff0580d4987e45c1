// The lines and arrows of a story's sequence diagram, by row and column. Each coroutine has an
// upright line for as long as it lives, and column 0 is the code outside them all. The report's
// page and the slides both draw from this.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tools/views/story.hpp"

namespace tracecmp::views {

/// Coroutines beyond so many at once share the last column.
inline constexpr int most_lifelines = 12;

/// What is drawn beside one row.
struct LifelineMark {
    /// That of its coroutine. It is 0 for a row that is no event.
    int column = 0;
    /// The column from which control comes to the coroutine.
    std::optional<int> from;
    /// The column to which the coroutine gives control back.
    std::optional<int> back;
    /// Of a coroutine's first event: the row at which its line ends.
    std::optional<std::size_t> last_row;
};

/// One for each row. A coroutine's column may go to another once it has had its last event.
std::vector<LifelineMark> lifeline_marks(const std::vector<StoryRow>& rows);

} // namespace tracecmp::views
