#include "tools/views/stepper/theme.hpp"

namespace tracecmp::views::stepper {
namespace {

// All are among xterm's 256 colours, so a terminal that has only those shows the same.
constexpr Theme dark{.paper = 0x121212,
                     .bar = 0x303030,
                     .rule = 0x4e4e4e,
                     .faint = 0x949494,
                     .text = 0xe4e4e4,
                     .accent = 0x5fd7ff,
                     .changed = 0xffd75f,
                     .cost = 0xffaf5f,
                     .good = 0x87d787,
                     .bad = 0xff5f5f,
                     .keyword = 0xd7afff,
                     .type = 0x87d7d7,
                     .string = 0xafd787,
                     .number = 0xffaf87};
constexpr Theme light{.paper = 0xffffff,
                      .bar = 0xe4e4e4,
                      .rule = 0xb2b2b2,
                      .faint = 0x626262,
                      .text = 0x121212,
                      .accent = 0x005faf,
                      .changed = 0xaf005f,
                      .cost = 0xaf5f00,
                      .good = 0x008700,
                      .bad = 0xd70000,
                      .keyword = 0x8700af,
                      .type = 0x005f87,
                      .string = 0x005f00,
                      .number = 0x875f00};

Rgb color_of(const Theme& theme, Ink ink) {
    switch (ink) {
    case Ink::faint:
    case Ink::comment: return theme.faint;
    case Ink::point:
    case Ink::suspension: return theme.accent;
    case Ink::changed: return theme.changed;
    case Ink::rule: return theme.rule;
    case Ink::good: return theme.good;
    case Ink::bad: return theme.bad;
    case Ink::cost: return theme.cost;
    case Ink::keyword: return theme.keyword;
    case Ink::type: return theme.type;
    case Ink::string: return theme.string;
    case Ink::number: return theme.number;
    case Ink::plain:
    case Ink::strong: break;
    }
    return theme.text;
}

} // namespace

const Theme& theme_of(const Session& session) {
    return session.palette == Palette::light ? light : dark;
}

Look Theme::exact(Look look) const {
    if (const Ink* ink = std::get_if<Ink>(&look.ink)) {
        look.bold = look.bold || *ink == Ink::strong || *ink == Ink::suspension;
        look.ink = color_of(*this, *ink);
    }
    look.paper = look.paper.value_or(paper);
    return look;
}

} // namespace tracecmp::views::stepper
