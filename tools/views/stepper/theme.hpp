// The stepper paints its own background, so that it reads on any terminal. Colour only ever repeats
// what a word or a marker already says.
#pragma once

#include "tools/views/stepper/session.hpp"

namespace tracecmp::views::stepper {

struct Theme {
    Rgb paper;
    Rgb bar; ///< Behind the title, the keys and the current line.
    bool is_light;

    [[nodiscard]] Rgb color_of(Ink ink) const;
    /// The same look, with an Rgb for both its ink and its paper.
    [[nodiscard]] Look exact(Look look) const;
};

const Theme& theme_of(const Session& session);

} // namespace tracecmp::views::stepper
