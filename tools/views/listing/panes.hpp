// Panes of coloured text, side by side where they fit and one below another where they do not. All
// are equally wide. A row that is too long is wrapped, and never cut.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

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

} // namespace tracecmp::views
