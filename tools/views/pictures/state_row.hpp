// A machine's states in a row, for a slide and for the report's page. There is an arrow for each
// step that it can take. Arrows that go forwards bend above the row, and those that go back bend
// below it.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/lower/lowering.hpp"
#include "tools/views/pictures/canvas.hpp"

namespace tracecmp::views::pictures {

struct MachineState {
    /// As in a lower::Transition.
    int ordinal = 0;
    /// What the machine's own field holds. Only an async machine does not hold the ordinal.
    int number = 0;
    /// That of its yield or await. It is 0 at the start and at the end.
    int point = 0;
};

/// From the start to the end.
std::vector<MachineState> states_of(const lower::Lowering& lowering);

/// The states share the width of `box` evenly. Each is a group of the class `state`, and each arrow
/// one of the class `transition`. Their `data-` attributes have their ordinals.
void draw_state_row(Canvas& canvas, const std::vector<MachineState>& states,
                    const std::vector<lower::Transition>& transitions, Box box, double radius);

} // namespace tracecmp::views::pictures
