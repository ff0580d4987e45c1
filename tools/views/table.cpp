#include "tools/views/table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/garbage.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::views {
namespace {

std::string title_of(const trace::Comparison& comparison) {
    const std::int64_t count = std::ssize(comparison.traces);
    if (!comparison.is_of_programs()) {
        return fmt::format("{}: {}, {}", comparison.effect, counted(count, "variant"),
                           scenario_caption(comparison.scenario));
    }
    std::string title = comparison.effect;
    for (const auto& [name, value] : comparison.scenario.parameters)
        title += fmt::format(", {}={}", name, value);
    return title;
}

/// Builds without hooks have only what they printed to tell, so the first speaks for them all.
std::string stories(const trace::Comparison& comparison, const Terminal& terminal) {
    const auto has_events = [](const trace::Frame& frame) { return !frame.events.empty(); };
    std::string text;
    for (const trace::Trace& trace : comparison.traces) {
        const bool only_prints = std::ranges::none_of(trace.frames, has_events);
        if (only_prints && &trace != &comparison.traces.front()) continue;
        const std::string told = story_table(trace, terminal);
        if (told.empty()) continue;
        text += '\n';
        if (comparison.traces.size() > 1)
            text += terminal.paragraph(trace.name + (only_prints ? " printed:" : ""), Ink::strong);
        text += told;
    }
    return text;
}

} // namespace

std::string table(const trace::Comparison& comparison, const Terminal& terminal) {
    std::string text = terminal.paragraph(title_of(comparison), Ink::strong);
    text += terminal.paragraphs(fallback_sentences(comparison), Ink::cost);
    const auto has_frames = [](const trace::Trace& trace) { return !trace.frames.empty(); };
    if (!comparison.is_of_programs() && std::ranges::any_of(comparison.traces, has_frames))
        text += '\n' + frame_table(comparison, terminal);
    return text + stories(comparison, terminal) + '\n' + allocation_table(comparison, terminal) +
           allocating_lines(comparison, terminal) + '\n' + verdict(comparison, terminal);
}

} // namespace tracecmp::views
