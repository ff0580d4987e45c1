#include "tools/views/pictures/state_row.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "tools/lower/async/awaits.hpp"

namespace tracecmp::views::pictures {
namespace {

/// A cubic Bézier curve from the rim of one state to that of another.
struct Arc {
    Point start;
    Point first_control;
    Point second_control;
    Point end;
};

/// It hangs below its state, between the places where the other arrows meet that.
Arc loop_at(Point middle, double radius) {
    const auto at = [&](double x, double y) {
        return Point{middle.x + x * radius, middle.y + y * radius};
    };
    return {at(0.35, 0.94), at(0.95, 2.5), at(-0.95, 2.5), at(-0.35, 0.94)};
}

/// `reach` is how far from the row its highest point is.
Arc arc_between(Point from, double to, double radius, double reach) {
    const double ahead = to > from.x ? 1 : -1;
    const double aside = 0.74 * radius * ahead;
    const double rim = 0.67 * radius;
    // Such a curve gets three quarters of the way to its control points.
    const double bend = from.y - ahead * (rim + (reach - rim) / 0.75);
    const double lean = (to - from.x - 2 * aside) / 5;
    return {{from.x + aside, from.y - ahead * rim},
            {from.x + aside + lean, bend},
            {to - aside - lean, bend},
            {to - aside, from.y - ahead * rim}};
}

void draw_arrow(Canvas& canvas, const lower::Transition& transition, Arc arc, double radius) {
    const double head = 4 + radius / 4;
    const Point tip = arc.end;
    // The shaft stops inside the head, so as not to blunt it.
    const Point back{arc.second_control.x - tip.x, arc.second_control.y - tip.y};
    const double share = 0.8 * head / std::hypot(back.x, back.y);
    arc.end = {tip.x + back.x * share, tip.y + back.y * share};

    canvas.begin_group("transition", {{"from", transition.from}, {"to", transition.to}});
    canvas.path(Path{}.move_to(arc.start).curve_to(arc.first_control, arc.second_control, arc.end),
                {.stroke = colors::faint, .width = radius / 13});
    canvas.path(Path{}.arrowhead(arc.second_control, tip, head),
                {.fill = colors::faint, .class_name = "head"});
    canvas.end_group();
}

} // namespace

std::vector<MachineState> states_of(const lower::Lowering& lowering) {
    namespace async = lower::async_state;
    std::vector<MachineState> states{{}};
    if (lowering.is_async)
        states[0].number = lowering.is_iterator ? async::before_first_step : async::running;
    for (std::size_t i = 0; i < lowering.points.size(); ++i) {
        const int ordinal = static_cast<int>(i) + 1;
        states.push_back(
            {ordinal, lowering.is_async ? lowering.states[i] : ordinal, lowering.points[i]});
    }
    constexpr int ended = lower::Transition::ended;
    states.push_back({ended, lowering.is_async ? async::ended : ended});
    return states;
}

void draw_state_row(Canvas& canvas, const std::vector<MachineState>& states,
                    const std::vector<lower::Transition>& transitions, Box box, double radius) {
    const double spacing = box.width() / static_cast<double>(states.size());
    const auto middle_of = [&](int ordinal) {
        const auto place = std::ranges::find(states, ordinal, &MachineState::ordinal);
        return Point{box.left + spacing * (static_cast<double>(place - states.begin()) + 0.5),
                     box.middle().y};
    };
    const auto span_of = [&](const lower::Transition& transition) {
        return std::abs(middle_of(transition.to).x - middle_of(transition.from).x);
    };

    // A longer arrow bends further, so that it passes over the shorter ones.
    double longest = 3 * spacing;
    for (const lower::Transition& transition : transitions)
        longest = std::max(longest, span_of(transition));
    const double least_reach = 1.4 * radius;
    const double more_reach = box.height() / 2 - 2 - least_reach;
    for (const lower::Transition& transition : transitions) {
        const Point from = middle_of(transition.from);
        const double share =
            std::sqrt(std::max(span_of(transition) - spacing, 0.0) / (longest - spacing));
        draw_arrow(canvas, transition,
                   transition.from == transition.to
                       ? loop_at(from, radius)
                       : arc_between(from, middle_of(transition.to).x, radius,
                                     least_reach + more_reach * share),
                   radius);
    }

    for (const auto& [ordinal, number, point] : states) {
        canvas.begin_group("state", {{"state", ordinal}, {"at", point}});
        const std::string_view unsuspended = ordinal == 0 ? "Not started" : "Ended";
        canvas.title(ordinal > 0 ? fmt::format("Suspended at point {}", point) : unsuspended);
        canvas.circle(middle_of(ordinal), radius,
                      Pen{colors::of_point(point), colors::ink, radius / 13});
        canvas.text(middle_of(ordinal), fmt::to_string(number),
                    {static_cast<int>(0.95 * radius), colors::ink, Anchor::middle, true});
        canvas.end_group();
    }
}

} // namespace tracecmp::views::pictures
