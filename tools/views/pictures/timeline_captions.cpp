#include "tools/views/pictures/timeline_captions.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"

namespace tracecmp::views::pictures {
namespace {

std::string compilers_sentences(const trace::Comparison& comparison) {
    std::vector<std::string> compilers;
    for (const trace::Trace& trace : charted(comparison))
        add_once(compilers, compiler_sentence(trace));
    if (compilers.size() == 1) return compilers.front();
    const auto with_names = [&](const std::string& compiler) {
        std::vector<std::string> names;
        for (const trace::Trace& trace : charted(comparison)) {
            if (compiler_sentence(trace) == compiler) names.push_back(trace.name);
        }
        return listed(names) + ": " + compiler;
    };
    return joined(mapped(compilers, with_names), " ");
}

} // namespace

std::span<const trace::Trace> charted(const trace::Comparison& comparison) {
    return std::span{comparison.traces}.first(std::min(comparison.traces.size(), most_charted));
}

int lines_covered_by(std::size_t line, const std::vector<trace::Tally>& totals) {
    const std::int64_t most = std::ranges::max(totals, {}, &trace::Tally::bytes).bytes;
    return static_cast<int>(
        std::ranges::count_if(std::span{totals}.first(line), [&](trace::Tally it) {
            return std::abs(it.bytes - totals[line].bytes) <= most / 100;
        }));
}

const trace::Divergence* marked_divergence(const trace::Comparison& comparison) {
    return comparison.equivalent() || comparison.is_of_programs() ? nullptr
                                                                  : comparison.divergences.data();
}

void draw_divergence(Canvas& canvas, Box box) {
    canvas.path(Path{}.box(box), {.stroke = colors::bad, .width = 3, .dashes = "8 5"});
}

Captions timeline_captions(const trace::Comparison& comparison,
                           const std::vector<trace::Tally>& totals) {
    const auto draw_ending = [](Canvas& canvas, Box box) {
        const double x = box.middle().x;
        canvas.path(Path{}.box({x - 3, box.top, x + 3, box.bottom}), {colors::ink});
    };
    Captions captions{
        .title = comparison.effect + ": the timeline",
        .subtitle = compilers_sentences(comparison),
        .legend = {swatch_key(colors::of_point(1), "#1", "coroutine 1 is at that place"),
                   swatch_key(colors::of_point(1), "×2", "two are there"),
                   {draw_ending, "one ends"},
                   swatch_key(colors::paper, "[n]", "suspension point n")},
        .notes = {"A new bar begins with each resume. Bars too thin to tell apart are joined."}};
    if (comparison.traces.size() > 1) {
        captions.notes.insert(captions.notes.begin(), fmt::format("The bars are those of {}.",
                                                                  comparison.traces.front().name));
    }
    if (comparison.is_of_programs()) {
        captions.notes.emplace_back("A turn is as wide as it has events.");
    } else {
        captions.notes.emplace_back("The steps of a frame are spaced evenly.");
        captions.subtitle += fmt::format(" Run with {}, on a model of Unity's scheduler.",
                                         scenario_caption(comparison.scenario));
    }
    if (const trace::Divergence* first = marked_divergence(comparison)) {
        captions.legend.push_back(
            {draw_divergence,
             fmt::format("in frame {}, {} first differs from {}", grouped(first->frame),
                         comparison.traces[first->variant].name,
                         comparison.traces[first->against].name)});
    }
    if (std::ranges::any_of(std::views::iota(0UZ, totals.size()),
                            [&](std::size_t line) { return lines_covered_by(line, totals) > 0; }))
        captions.notes.emplace_back("A line that would cover another is drawn just above it.");
    if (comparison.traces.size() > most_charted) {
        captions.notes.push_back(fmt::format("The chart has the first {} of {} runs.", most_charted,
                                             comparison.traces.size()));
    }
    for (const trace::Trace& trace : charted(comparison)) {
        if (trace.failed() || &trace == comparison.traces.data())
            captions.warnings.push_back(early_end_sentence(trace));
    }
    return captions;
}

} // namespace tracecmp::views::pictures
