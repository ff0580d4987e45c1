// What the timeline says around its drawing, and the choices on which the two must agree.
#pragma once

#include <span>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/views/pictures/deck.hpp"

namespace tracecmp::views::pictures {

/// Each line of the chart needs a pattern of dashes that tells it from the others.
inline constexpr std::size_t most_charted = 6;
std::span<const trace::Trace> charted(const trace::Comparison& comparison);

/// How many earlier lines of the chart end so near to this one that it would cover them.
int lines_covered_by(std::size_t line, const std::vector<trace::Tally>& totals);

/// Null if there is none. Programs are compared by their output, so a difference between them is in
/// no one turn.
const trace::Divergence* marked_divergence(const trace::Comparison& comparison);
void draw_divergence(Canvas& canvas, Box box);

/// `totals` has the allocations of each run in the chart.
Captions timeline_captions(const trace::Comparison& comparison,
                           const std::vector<trace::Tally>& totals);

} // namespace tracecmp::views::pictures
