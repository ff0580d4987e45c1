#include "tools/views/table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/views/allocation_table.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/frame_table.hpp"
#include "tools/views/garbage.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::views {

std::string table(const trace::Comparison& comparison, const Terminal& terminal) {
    std::string text =
        terminal.paragraph(fmt::format("{}: {}, {}", comparison.effect,
                                       counted(std::ssize(comparison.traces), "variant"),
                                       scenario_caption(comparison.scenario)),
                           Ink::strong);
    for (const trace::Trace& trace : comparison.traces) {
        if (!trace.fallback.empty())
            text += terminal.paragraph(fallback_sentence(trace), Ink::cost);
    }
    const auto has_frames = [](const trace::Trace& trace) { return !trace.frames.empty(); };
    if (std::ranges::any_of(comparison.traces, has_frames))
        text += '\n' + frame_table(comparison, terminal);
    return text + '\n' + allocation_table(comparison, terminal) +
           allocating_lines(comparison, terminal) + '\n' + verdict(comparison, terminal);
}

} // namespace tracecmp::views
