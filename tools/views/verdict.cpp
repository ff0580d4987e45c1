#include "tools/views/verdict.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/gaps.hpp"
#include "tools/trace/vocabulary.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/garbage.hpp"

namespace tracecmp::views {
namespace {

using trace::Aspect;
using trace::Comparison;
using trace::Divergence;
using trace::Outcome;
using trace::Trace;

constexpr std::size_t most_gaps_shown = 8;

std::string divergence_sentence(const Comparison& comparison, const Divergence& divergence) {
    return fmt::format("in {} {}: {} differs from {} in {}.", comparison.frame_word(),
                       divergence.frame, comparison.traces[divergence.variant].name,
                       comparison.traces[divergence.against].name, divergence.field);
}

std::string side(const Trace& trace, const trace::Value& value, const trace::Place& place,
                 const Terminal& terminal) {
    std::string text = terminal.paragraph(fmt::format("{}: {}", trace.name, side_caption(value)),
                                          Ink::strong, "  ");
    std::string where = place.path;
    if (place.line != 0)
        where += fmt::format(":{}{}{}", place.line, place.code.empty() ? "" : ": ", place.code);
    return where.empty() ? text : text + terminal.paragraph(where, Ink::plain, "    ");
}

std::string divergences(const Comparison& comparison, const Terminal& terminal) {
    std::string text;
    std::vector<std::string> explanations;
    for (const Divergence& divergence : comparison.divergences) {
        const bool headlined =
            &divergence == &comparison.divergences.front() && !comparison.failed();
        if (!headlined)
            text +=
                terminal.paragraph("Also " + divergence_sentence(comparison, divergence), Ink::bad);
        text += side(comparison.traces[divergence.against], divergence.expected,
                     divergence.expected_at, terminal);
        text += side(comparison.traces[divergence.variant], divergence.actual, divergence.actual_at,
                     terminal);
        if (!divergence.explanation.empty()) add_once(explanations, divergence.explanation);
    }
    return text + terminal.paragraphs(explanations, Ink::plain, "Why: ");
}

std::string what_was_compared(const Comparison& comparison) {
    const trace::Aspects left_out = comparison.left_out();
    const std::vector<Aspect> aspects = shared_aspects(comparison);
    const auto is_of_scene = [](Aspect aspect) { return aspect <= Aspect::objects; };
    const bool whole_scene = std::ranges::count_if(aspects, is_of_scene) ==
                             std::ranges::count_if(trace::compared_without({}), is_of_scene);

    std::vector<std::string> words;
    if (whole_scene) words.emplace_back("scene");
    for (const Aspect aspect : aspects) {
        if (whole_scene && is_of_scene(aspect)) continue;
        const bool text_alone = aspect == Aspect::log && left_out.has(Aspect::log_phases);
        words.emplace_back(text_alone ? "log text" : trace::word_for(aspect));
    }
    const bool all_have_them = aspects == compared_without(left_out);
    return listed(words) + (all_have_them ? "" : ", among those that record them,");
}

std::string frames_compared(const Comparison& comparison) {
    const int count = comparison.frames_compared();
    if (count < comparison.frame_count()) {
        return fmt::format("the first {} of {}", grouped(count),
                           counted(comparison.frame_count(), "frame"));
    }
    return (count > 1 ? "all " : "") + counted(count, "frame");
}

std::string allowances(const Comparison& comparison) {
    const trace::Criteria& criteria = comparison.criteria;
    const std::vector<std::string> ignored = words_for(criteria.ignored);
    std::string text;
    if (criteria.tolerance) text += ", to within " + trace::exact_text(*criteria.tolerance);
    if (!ignored.empty()) text += ", ignoring " + listed(ignored);
    return text;
}

Verdict verdict_on_programs(const Comparison& comparison, const trace::ComparedOutput& output) {
    const Trace& first = comparison.traces.front();
    const std::string lines = counted(output.lines, "printed line");
    if (comparison.has_compared_nothing()) {
        return {"NOT COMPARED",
                fmt::format("there is no line that all of them printed, and the exit "
                            "status of {} is not known.",
                            comparison.traces[output.without_exit_status.value_or(0)].name)};
    }
    if (comparison.traces.size() == 1) {
        return {"TRACED", fmt::format("{}, {} and {}.", counted(first.frame_count, "turn"),
                                      counted(first.event_count, "event"), lines)};
    }
    if (!std::ranges::all_of(comparison.traces, &Trace::is_over))
        return {"EQUIVALENT",
                fmt::format("the same output as far as all of them ran, which is {}.", lines)};
    return {"EQUIVALENT",
            fmt::format("the same output, which is {}{}.", lines,
                        output.without_exit_status ? "" : ", and the same exit status")};
}

/// For each outcome that is worth a word, the rest of a sentence about the first coroutine.
constexpr auto fates = std::to_array<std::pair<Outcome, std::string_view>>({
    {Outcome::threw, "threw an exception"},
    {Outcome::stopped, "was stopped"},
    {Outcome::abandoned, "is abandoned: it can never resume"},
});

/// Empty if no run came to the frame limit.
std::string limit_sentence(const Comparison& comparison) {
    const int limit = comparison.scenario.frame_limit;
    const int last = comparison.frame_count();
    const bool is_cut_short = std::ranges::any_of(comparison.traces, [&](const Trace& trace) {
        return trace.still_running && trace.frame_count >= limit;
    });
    if (!is_cut_short) return {};
    if (comparison.is_of_programs() && comparison.traces.size() > 1) {
        return fmt::format("The events and the allocations end at the turn limit of {}; "
                           "--frames changes it. What is printed later is compared too.",
                           grouped(limit));
    }
    if (last == limit || comparison.is_of_programs())
        return fmt::format("Still running at the {} limit of {}; --frames changes it.",
                           comparison.frame_word(), grouped(limit));
    return fmt::format(
        "Still running after frame {}. It went past the frame limit of {} for a long "
        "wait; --frames sets a limit of your own.",
        grouped(last), grouped(limit));
}

} // namespace

Verdict verdict_of(const Comparison& comparison) {
    if (const auto failed = std::ranges::find_if(comparison.traces, &Trace::failed);
        failed != comparison.traces.end()) {
        if (failed->outcome == Outcome::not_modelled) {
            return {"CUT SHORT",
                    fmt::format("in frame {}: {} {}.", failed->frame_of_failure(), failed->name,
                                failed->cause),
                    /*names_frame=*/true};
        }
        return {"FAILED",
                fmt::format("in {} {}: {} {}: {}", failed->frame_word(), failed->frame_of_failure(),
                            failed->name,
                            failed->outcome == Outcome::crashed ? "crashed" : "timed out",
                            failed->cause),
                /*names_frame=*/true};
    }
    if (!comparison.equivalent())
        return {"DIVERGED", divergence_sentence(comparison, comparison.divergences.front()),
                /*names_frame=*/true};
    if (comparison.output) return verdict_on_programs(comparison, *comparison.output);
    if (comparison.traces.size() == 1) {
        return {"TRACED", fmt::format("{}, with nothing to compare against.",
                                      counted(comparison.frame_count(), "frame"))};
    }
    return {"EQUIVALENT", fmt::format("the same {} in {}{}.", what_was_compared(comparison),
                                      frames_compared(comparison), allowances(comparison))};
}

std::string verdict_sentence(const Comparison& comparison) {
    const auto [word, reason, names_frame] = verdict_of(comparison);
    return fmt::format("{}{} {}", word, names_frame ? "" : ":", reason);
}

std::vector<std::string> gap_sentences(const Comparison& comparison) {
    if (comparison.traces.size() == 1 || std::ranges::any_of(comparison.traces, &Trace::failed))
        return {};
    std::vector<std::string> gaps = not_compared(comparison, trace::Gap::Kind::missing);
    if (gaps.size() > most_gaps_shown)
        gaps = at_most(
            most_gaps_shown - 1, gaps,
            fmt::format("{} more, which --format json lists", gaps.size() - most_gaps_shown + 1));
    for (std::string& gap : gaps) gap += '.';
    return gaps;
}

std::vector<std::string> ending_sentences(const Comparison& comparison) {
    std::vector<std::string> sentences;
    for (const auto& [outcome, fate] : fates) {
        const auto has_it = [wanted = outcome](const Trace& it) { return it.outcome == wanted; };
        const auto names = mapped(comparison.traces | std::views::filter(has_it), &Trace::name);
        if (names.empty()) continue;
        const bool is_async = std::ranges::all_of(comparison.traces, [&](const Trace& it) {
            return !has_it(it) || (it.has_async_steps && !it.has_other_steps);
        });
        const std::string what =
            fmt::format("effect's {} {}", is_async ? "async method" : "coroutine", fate);
        sentences.push_back(names.size() == comparison.traces.size()
                                ? fmt::format("The {}.", what)
                                : fmt::format("In {}, the {}.", listed(names), what));
    }
    if (std::string limit = limit_sentence(comparison); !limit.empty())
        sentences.push_back(std::move(limit));
    append(sentences, finding_sentences(comparison));
    return sentences;
}

std::string verdict(const Comparison& comparison, const Terminal& terminal) {
    std::string text = terminal.paragraph(verdict_sentence(comparison),
                                          comparison.succeeded() ? Ink::good : Ink::bad);
    text += divergences(comparison, terminal);
    text += terminal.paragraphs(mistake_sentences(comparison), Ink::bad, "Mistake: ");
    text += terminal.paragraphs(gap_sentences(comparison), Ink::cost, "Not compared: ");
    text += terminal.paragraphs(unreached_sentences(comparison), Ink::cost, "Not reached: ");
    text += terminal.paragraphs(ending_sentences(comparison));
    return text + cost_verdict(comparison, terminal) +
           terminal.paragraphs(comparison.lessons, Ink::plain, "Lesson: ");
}

std::string cost_verdict(const Comparison& comparison, const Terminal& terminal) {
    std::string text = allocation_changes(comparison, terminal);
    for (const auto& [standing, sentence, lines] : budget_verdicts(comparison)) {
        text += terminal.paragraph(
            sentence, standing == trace::Budget::Standing::within ? Ink::good : Ink::bad);
        text += terminal.paragraphs(lines, Ink::plain, "  - ");
    }
    return text;
}

} // namespace tracecmp::views
