// The help and the verdict, each of which fills the screen while it is read.
#include <array>
#include <ranges>
#include <span>
#include <utility>

#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/stepper/panes.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::views::stepper {
namespace {

/// Without a key, it is a heading.
struct Entry {
    std::string_view key;
    std::string_view meaning;
};

constexpr auto moving = std::to_array<Entry>({
    {"", "Move"},
    {"→ ←", "one step on, or back"},
    {"↓ ↑", "one frame on, or back"},
    {"PgDn PgUp", "ten frames"},
    {"Home End", "the first or last step"},
    {"space", "play or pause"},
    {"+ -", "play faster or slower"},
    {"g", "go to a frame"},
    {"a A", "next or previous allocation"},
    {"d", "first divergence, then next"},
    {"", ""},
    {"", "Marks"},
    {"▶", "has just run, up to here"},
    {"○", "was resumed from here"},
    {"▷", "is suspended here"},
    {"■", "has ended, or was stopped"},
    {"[2]", "second suspension point"},
    {"*", "has just changed"},
    {"⋯", "has more fields: press c"},
    {"+ ×", "allocation, divergence"},
});

constexpr auto choosing = std::to_array<Entry>({
    {"", "Show or hide"},
    {"1 to 9", "a variant, by its number"},
    {"0", "the C#, if it was not run"},
    {"c", "the code"},
    {"f", "the fields"},
    {"s", "the stage"},
    {"w", "who waits for what"},
    {"l", "the log"},
    {"m", "the allocations"},
    {"e", "the events, if there are any"},
    {"", ""},
    {"", "Other"},
    {"Tab", "follow the next variant"},
    {"j k", "scroll down or up"},
    {"v", "the verdict, and why"},
    {"t", "dark or light"},
    {"?", "this help"},
    {"q", "quit"},
});

constexpr int column_width = 39;

/// A program has events and turns where an effect has steps and frames.
std::string in_words_of(const Session& session, std::string_view meaning) {
    std::string text{meaning};
    if (!session.comparison->is_of_programs()) return text;
    replace_all(text, "frame", "turn");
    replace_all(text, "step", "event");
    replace_all(text, "has just run, up to here", "is at the current event");
    return text;
}

Lines column(const Session& session, std::span<const Entry> entries) {
    Lines lines;
    for (const auto& [key, meaning] : entries) {
        if (!key.empty()) {
            lines.push_back(Line{" "}
                                .add(key, {.ink = Ink::point, .bold = true})
                                .pad_to(11)
                                .add(in_words_of(session, meaning)));
        } else if (!meaning.empty()) {
            lines.push_back(heading(meaning, "", column_width));
        } else {
            lines.emplace_back();
        }
    }
    return fitted(lines, {column_width, count(lines)});
}

} // namespace

Lines help_page(const Session& session) {
    Lines lines = column(session, moving);
    if (session.size.width >= 2 * column_width + 2) {
        add_beside(lines, column(session, choosing), Line{"  "});
    } else {
        lines.emplace_back();
        append(lines, column(session, choosing));
    }
    const int margin = (session.size.width - lines.front().width()) / 2;
    for (Line& line : lines) line = Line{}.pad_to(margin).add(line);
    lines.emplace(lines.begin());
    return lines;
}

Lines verdict_page(const Session& session) {
    const trace::Comparison& comparison = *session.comparison;
    const Terminal plain{.width = static_cast<std::size_t>(std::min(session.size.width - 2, 100))};
    std::string text = verdict(comparison, plain) + "\n";
    if (!comparison.is_of_programs())
        text += plain.paragraph(scenario_caption(comparison.scenario), Ink::plain, "Scenario: ");
    for (const trace::Trace& trace : comparison.traces) {
        if (!trace.built_with.empty())
            text += plain.paragraph(trace.name + " was built with " + trace.built_with);
        for (const std::string& notice : trace.main_notices())
            text += plain.paragraph(trace.name + ": " + notice);
    }
    Lines lines{Line{}, heading("Verdict", "", session.size.width)};
    Look first{.ink = comparison.succeeded() ? Ink::good : Ink::bad, .bold = true};
    for (const auto line : std::views::split(text, '\n'))
        lines.push_back(Line{" "}.add(std::string_view{line}, std::exchange(first, {})));
    return lines;
}

} // namespace tracecmp::views::stepper
