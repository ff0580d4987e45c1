#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/trace/source.hpp"
#include "tools/views/listing/panes.hpp"

namespace tracecmp::views {

/// A suspension point's badge, beside a line.
struct Mark {
    int line = 0;
    int point = 0;
    /// Whether this is where it goes on, and not where it suspends.
    bool resumes = false;
};

/// Anyone's text, by the number of the line that it goes below.
using LineNotes = std::multimap<int, std::string>;

/// What stands in the margin of the line with that number. All must be equally wide. May be empty.
using LineLabel = std::function<Line(int)>;
LineLabel line_numbers(std::string_view code);

/// Code with syntax colour and badges, for a pane of this width. In a narrow one the indentation
/// is halved, and a comment that runs over several lines is filled anew.
std::vector<PaneRow> code_rows(std::string_view code, trace::Style style,
                               const std::vector<Mark>& marks, const LineLabel& label,
                               std::size_t width, const LineNotes& notes = {});

} // namespace tracecmp::views
