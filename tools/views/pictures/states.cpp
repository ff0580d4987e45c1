// The diagram of states: the row of states, and below it a table that says where in the source each
// one is and which can follow it.
#include <algorithm>

#include <fmt/format.h>

#include "tools/support/text.hpp"
#include "tools/views/pictures/deck.hpp"
#include "tools/views/pictures/state_row.hpp"
#include "tools/views/pictures/text_table.hpp"

namespace tracecmp::views::pictures {
namespace {

std::string whereabouts(const lower::Lowering& lowering, const MachineState& state) {
    if (state.ordinal == 0) return "not started";
    if (state.ordinal == lower::Transition::ended) return "ended";
    const lower::Listing& source = lowering.stages.front().listing;
    const auto line = std::ranges::find(source, state.point, &lower::ListingLine::suspends);
    if (line == source.end()) return fmt::format("[{}]", state.point);
    return fmt::format("[{}] line {}: {}", state.point, line->source_line, trimmed(line->text));
}

/// "1, 2, -1", with "3 to 9" for a run of four or more.
std::string successors(const lower::Lowering& lowering, const std::vector<MachineState>& states,
                       int ordinal) {
    std::vector<std::vector<int>> runs;
    for (const MachineState& to : states) {
        if (!std::ranges::contains(lowering.transitions, lower::Transition{ordinal, to.ordinal}))
            continue;
        if (runs.empty() || runs.back().back() + 1 != to.number) runs.emplace_back();
        runs.back().push_back(to.number);
    }
    const auto run_text = [](const std::vector<int>& run) {
        if (run.size() >= 4) return fmt::format("{} to {}", run.front(), run.back());
        return joined(mapped(run, [](int number) { return fmt::to_string(number); }), ", ");
    };
    return joined(mapped(runs, run_text), ", ");
}

/// More arrows than these cannot be told apart.
constexpr std::size_t most_arrows = 48;

/// If there are too many, only those that stay in a state or go to the next.
std::vector<lower::Transition> arrows_of(const lower::Lowering& lowering) {
    std::vector<lower::Transition> arrows = lowering.transitions;
    if (arrows.size() <= most_arrows) return arrows;
    std::erase_if(arrows, [&](const lower::Transition& it) {
        const bool is_last = it.from == std::ssize(lowering.points);
        return it.to != it.from && it.to != (is_last ? lower::Transition::ended : it.from + 1);
    });
    return arrows;
}

Captions states_captions(const lower::LoweredFile& file, const lower::Lowering& lowering) {
    const bool has_own_compiler = lowering.cpp && !lowering.cpp->proof.compiler.empty();
    const auto draw_state = [](Canvas& canvas, Box box) {
        canvas.circle(box.middle(), 14, Pen{colors::of_point(1), colors::ink, 2});
        canvas.text(box.middle(), "n", {.anchor = Anchor::middle, .is_bold = true});
    };
    return {
        .title = fmt::format("{}: the states of {}", file.name, lowering.method),
        .subtitle = fmt::format(
            "The machine that tracecmp lowers it to. Result of the check against {}: {}.",
            has_own_compiler ? lowering.cpp->proof.compiler : file.built_with,
            proof_word(lowering)),
        .legend = {{draw_state, "the state field holds n"},
                   arrow_key("", "one step: forwards above the row, and back below it"),
                   swatch_key(colors::paper, "[n]", "suspension point n")},
        .notes = {"These are the steps that the code allows, whether or not a run took them.",
                  file.is_cpp || lowering.is_async ? "Each await is taken to suspend." : "",
                  "A step that ends with an exception is left out.",
                  file.is_cpp ? "GCC and Clang number the states in their own ways." : ""},
        .warnings = {lowering.transitions.size() <= most_arrows
                         ? ""
                         : fmt::format("Of its {} steps, only those to the same state or the next "
                                       "have arrows. The table has them all.",
                                       lowering.transitions.size())}};
}

} // namespace

Picture states_picture(const lower::LoweredFile& file, const lower::Lowering& lowering) {
    if (!lowering.refusal.empty()) return {.omission = "it is not drawn: " + lowering.refusal};
    if (lowering.points.size() > lower::most_states_drawn) {
        return {.omission = fmt::format("it is not drawn, because it has {} suspension points, and "
                                        "a diagram holds at most {}",
                                        lowering.points.size(), lower::most_states_drawn)};
    }
    if (lowering.transitions.empty())
        return {.omission = "it is not drawn, because its body neither suspends nor returns"};

    const std::vector<MachineState> states = states_of(lowering);
    const std::vector<TextRow> cells = mapped(states, [&](const MachineState& state) {
        return TextRow{
            {fmt::to_string(state.number), colors::ink, colors::of_point(state.point), true},
            {successors(lowering, states, state.ordinal)},
            {whereabouts(lowering, state)}};
    });
    TextTable table{{{"state", 5, Anchor::end}, {"next", 36}, {"where it is"}}, 3};
    for (const TextRow& row : cells) table.make_room_for(row);

    const Deck deck{states_captions(file, lowering)};
    const Box body = deck.body();
    const auto count = static_cast<double>(states.size());
    const double width = std::min(body.width(), 300 * count);
    const double radius = std::min(50.0, 0.33 * width / count);
    const Box row{body.middle().x - width / 2, body.top, body.middle().x + width / 2,
                  body.top + 0.46 * body.height()};
    const Point corner{body.left + 6, row.bottom + 10};

    Rows rows{cells.size(), [&](std::size_t index) { return table.lines_of(cells[index]); }};
    for (const int size : {32, 28, 24, 22}) {
        table.fit(size, body.right - corner.x);
        rows.lines_on_slide = table.lines_in(body.bottom - corner.y);
        if (rows.fit_on_one_slide()) break;
    }
    return deck.draw(rows, "state", [&](Canvas& canvas, RowRange range) {
        draw_state_row(canvas, states, arrows_of(lowering), row, radius);
        table.draw_rows(canvas, corner,
                        std::span{cells}.subspan(range.begin, range.end - range.begin));
    });
}

} // namespace tracecmp::views::pictures
