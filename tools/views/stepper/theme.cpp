#include <algorithm>
#include <array>

#include "tools/views/stepper/panes.hpp"

namespace tracecmp::views::stepper {
namespace {

// All are among xterm's 256 colours, so a terminal that has only those shows the same.
constexpr Theme dark{.paper = 0x121212, .bar = 0x303030, .is_light = false};
constexpr Theme light{.paper = 0xffffff, .bar = 0xe4e4e4, .is_light = true};

struct Shades {
    Ink ink;
    Rgb on_dark;
    Rgb on_light;
};

constexpr auto shades = std::to_array<Shades>({
    {Ink::plain, 0xe4e4e4, 0x121212},
    {Ink::strong, 0xe4e4e4, 0x121212},
    {Ink::faint, 0x949494, 0x626262},
    {Ink::good, 0x87d787, 0x008700},
    {Ink::bad, 0xff5f5f, 0xd70000},
    {Ink::cost, 0xffaf5f, 0xaf5f00},
    {Ink::point, 0x5fd7ff, 0x005faf},
    {Ink::changed, 0xffd75f, 0xaf005f},
    {Ink::rule, 0x4e4e4e, 0xb2b2b2},
    {Ink::keyword, 0xd7afff, 0x8700af},
    {Ink::type, 0x87d7d7, 0x005f87},
    {Ink::string, 0xafd787, 0x005f00},
    {Ink::number, 0xffaf87, 0x875f00},
    {Ink::comment, 0x949494, 0x626262},
    {Ink::suspension, 0x5fd7ff, 0x005faf},
});

} // namespace

Rgb Theme::color_of(Ink ink) const {
    const Shades& found = *std::ranges::find(shades, ink, &Shades::ink);
    return is_light ? found.on_light : found.on_dark;
}

const Theme& theme_of(const Session& session) {
    return session.palette == Palette::light ? light : dark;
}

} // namespace tracecmp::views::stepper
