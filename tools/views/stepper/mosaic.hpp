// Draws a picture with block characters. A cell can hold two colours, so each is sampled 8 by 8 and
// given the block, from ▁ to ▞, that splits its samples best. An edge then moves by an eighth of a
// cell at a time.
#pragma once

#include <functional>

#include "tools/views/line.hpp"

namespace tracecmp::views::stepper {

/// The colour at a point. x counts columns from the left, and y rows from the top.
using Picture = std::function<Rgb(double x, double y)>;

/// A cell of one colour is a space on that paper.
Span mosaic_cell(const Picture& picture, int column, int row);

/// For a terminal without colour: the further from `paper`, the denser the character.
Span shaded_cell(const Picture& picture, int column, int row, Rgb paper);

/// `share` of the way from `from` to `to`.
Rgb blend(Rgb from, Rgb to, double share);

} // namespace tracecmp::views::stepper
