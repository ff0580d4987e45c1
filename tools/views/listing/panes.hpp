// Panes of coloured text, side by side where they fit and one below another where they do not. All
// are equally wide. A row that is too long is wrapped, and never cut.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/trace/source.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

struct PaneRow {
    /// The margin of each of its lines, all equally wide. There are at least as many lines as
    /// margins; any further ones have an empty margin.
    Lines margins;
    Line text;
    /// Begins the second and later lines, after the first one's indentation.
    Line continuation;
    /// Prose fills each line. Code breaks where it is least deep in brackets.
    bool is_prose = false;
    /// Whether it should be level with its counterparts: the nth such row of each pane beside it.
    bool is_anchor = false;
};

/// Few source lines are longer, so more room would only part the panes.
inline constexpr std::size_t widest_pane = 110;

struct Pane {
    std::string title;
    /// Anyone's text, as the title is.
    std::string subtitle;
    std::vector<PaneRow> rows;
};

/// How many of `count` panes go side by side, if none may be narrower than `narrowest`.
std::size_t panes_across(std::size_t count, std::size_t narrowest, const Terminal& terminal);

std::string render_panes(const std::vector<Pane>& panes, std::size_t across,
                         const Terminal& terminal);

/// The width of each of so many panes.
std::size_t pane_width(std::size_t across, const Terminal& terminal);

// code_pane.cpp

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
