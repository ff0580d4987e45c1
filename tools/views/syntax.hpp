// Syntax colour for C++ and C#, for any medium: this says what each piece of a line is, and the
// terminal, the stepper and the page each decide how that looks. It reads tokens and does not
// parse, so a type is recognised by its spelling alone.
#pragma once

#include <array>
#include <string_view>

#include "tools/trace/source.hpp"
#include "tools/views/line.hpp"

namespace tracecmp::views {

/// Element n is line n + 1, without its ending, and with each tab turned into spaces. The look of
/// each span is an Ink.
Lines highlight(std::string_view text, trace::Style style);

/// Suspension point [n] has the same colour in every view. All are among xterm's 256 colours.
inline constexpr auto point_palette = std::to_array<Rgb>({
    0x5fd7ff, // sky
    0xffaf5f, // orange
    0x87d787, // green
    0xff87ff, // pink
    0xffff5f, // yellow
    0xafafff, // violet
});

/// Points count from 1.
Look point_look(int point);
/// "[2]", in that look.
Line point_badge(int point);

} // namespace tracecmp::views
