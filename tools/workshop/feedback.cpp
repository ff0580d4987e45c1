#include "tools/workshop/feedback.hpp"

#include <algorithm>
#include <ranges>

#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::workshop {
namespace {

using views::Fit;
using views::Ink;
using views::Terminal;

/// The wrong frame, and those before it in which something happened.
constexpr std::size_t most_frames_shown = 4;
/// An attempt can print or throw any amount of text.
constexpr std::size_t longest_part_of_line = 240;

/// Roslyn marks a hoisted local in its name. Any plain field of a learner's class may be one.
bool may_be_local(const trace::Field& field, const trace::Step& step) {
    if (!step.is_hand_written) return field.name.contains(">5__");
    return !std::holds_alternative<trace::Reference>(field.value) &&
           !std::holds_alternative<std::monostate>(field.value);
}

/// What happened in frame `number`, as far as the trial looks.
std::string frame_caption(const trace::Trace& trace, int number, bool with_fields) {
    if (trace.frame(number) == nullptr) return {};
    const trace::Frame& frame = *trace.frame(number);
    const trace::Scene before = number > 1 ? trace.frame(number - 1)->scene : trace::Scene{};
    std::vector<std::string> parts = views::scene_changes(before, frame.scene);
    for (const trace::LogEntry& entry : frame.log)
        parts.push_back(fmt::format("{} \"{}\"", views::log_word(entry), entry.text));

    if (with_fields && !frame.steps.empty()) {
        const trace::Step& step = frame.steps.back();
        if (step.state) parts.push_back(fmt::format("state={}", *step.state));
        for (const trace::Field& field : step.fields) {
            if (may_be_local(field, step))
                parts.push_back(fmt::format("{}={}", field.name, views::short_text(field.value)));
        }
    }
    if (!frame.stopped.empty()) parts.emplace_back("stopped");
    if (!frame.running && frame.stopped.empty()) parts.emplace_back("ended");
    return joined(parts, " ");
}

std::string frames_leading_to(const Mistake& mistake, const Terminal& terminal) {
    std::vector<std::vector<views::Cell>> rows;
    for (int number = mistake.frame; number >= 1 && rows.size() < most_frames_shown; --number) {
        const bool wrong = number == mistake.frame;
        const auto caption = [&](const trace::Trace& trace) {
            return frame_caption(trace, number, mistake.trial->checks_fields);
        };
        const std::string expected = caption(mistake.comparison.traces.front());
        const std::string actual = caption(mistake.comparison.traces.back());
        if (!wrong && expected.empty() && actual.empty()) continue;
        rows.push_back({{fmt::format("{}{}", wrong ? "> " : "", number)},
                        {expected.empty() ? "no change" : expected},
                        {actual.empty() ? "no change" : actual, wrong ? Ink::bad : Ink::plain}});
    }
    views::Grid grid{{{"frame", Fit::right}, {"expected", Fit::wrapped}, {"yours", Fit::wrapped}}};
    for (const auto& row : std::views::reverse(rows)) grid.add_row(row);
    return grid.render(terminal);
}

/// The last few that a program got right.
std::string lines_leading_to(const Mistake& mistake, const Terminal& terminal) {
    const auto lines_of = [](const trace::Trace& trace) {
        return mapped(trace.frames | std::views::transform(&trace::Frame::log) | std::views::join,
                      &trace::LogEntry::text);
    };
    const std::vector<std::string> expected = lines_of(mistake.comparison.traces.front());
    const std::vector<std::string> actual = lines_of(mistake.comparison.traces.back());
    const auto wrong = std::ranges::mismatch(expected, actual).in1;
    const auto shown = std::min<std::ptrdiff_t>(wrong - expected.begin(), most_frames_shown - 1);
    // Past the turn limit, a trace does not have the lines in its frames.
    if (shown == 0 || mistake.comparison.frame_count() >= mistake.comparison.scenario.frame_limit)
        return {};
    return '\n' + terminal.paragraph("Before that, both printed:") +
           terminal.paragraphs({wrong - shown, wrong}, Ink::plain, "  ");
}

/// " in frame 2", and how the trial differs from a plain run if it does.
std::string when(const Mistake& mistake) {
    if (mistake.trial == nullptr) return {};
    const bool has_frame = mistake.frame > 0 && !mistake.comparison.is_of_programs();
    const trace::Scenario scenario = mistake.trial->request.scenario.applied_to({});
    const std::string settings = joined(views::unusual_settings(scenario), ", ");
    return (has_frame ? fmt::format(" in frame {}", mistake.frame) : "") +
           (settings.empty() ? "" : " (" + settings + ')');
}

bool has_values(const Mistake& mistake) {
    using enum Mistake::Kind;
    return mistake.kind == wrong_frame || mistake.kind == wrong_output || mistake.kind == garbage;
}

/// The compiler's warnings, and whatever the learner's code printed. What is said of the reference
/// too, such as how a script was set up, is no news about the attempt.
std::vector<std::string> notes_on(const Mistake& mistake) {
    if (mistake.comparison.traces.empty()) return {};
    const std::vector<std::string> common = mistake.comparison.traces.front().main_notices();
    std::vector<std::string> notes = mistake.comparison.traces.back().main_notices();
    std::erase_if(notes,
                  [&](const std::string& note) { return std::ranges::contains(common, note); });
    return notes;
}

/// It follows the exercise's name.
std::string headline(const Mistake& mistake) {
    using enum Mistake::Kind;
    switch (mistake.kind) {
    case compile_error: return "does not compile";
    case unusable: return "cannot be run";
    case crash: return "failed" + when(mistake);
    case never_resumed: return "gets stuck" + when(mistake);
    case garbage:
    case wrong_frame: return fmt::format("goes wrong{}, in its {}", when(mistake), mistake.what);
    case wrong_output: return fmt::format("goes wrong{} in its {}", when(mistake), mistake.what);
    case wrong_style: return "is not written as the task asks";
    case over_budget: return "does not keep to its budget" + when(mistake);
    case large_frame: return "has too large a frame";
    case unchecked: return "cannot be checked in full";
    case misuse: return "makes a mistake" + when(mistake);
    }
    std::unreachable();
}

std::string mistake_text(const Exercise& exercise, const Mistake& mistake,
                         const Terminal& terminal) {
    std::string text = terminal.paragraph(
        fmt::format("NOT YET: {} {}.", exercise.name, headline(mistake)), Ink::bad);
    text += has_values(mistake)
                ? terminal.paragraph(mistake.expected, Ink::strong, "  expected: ") +
                      terminal.paragraph(mistake.actual, Ink::strong, "  yours:    ")
                : terminal.paragraph(mistake.what, Ink::plain, "  ");
    if (mistake.kind == Mistake::Kind::garbage && !mistake.details.empty())
        text += terminal.paragraph("In the whole run, these allocate:");
    text += terminal.paragraphs(mistake.details, Ink::plain, "  - ");
    if (!mistake.explanation.empty())
        text += terminal.paragraph(mistake.explanation, Ink::plain, "Why: ");
    // What dangles or deadlocks is often the cause of a wrong line or a crash.
    if (mistake.kind != Mistake::Kind::misuse && !mistake.comparison.traces.empty()) {
        text += terminal.paragraphs(
            views::mistake_sentences({.traces = {mistake.comparison.traces.back()}}), Ink::plain,
            "Mistake: ");
    }
    if (mistake.kind == Mistake::Kind::wrong_output) text += lines_leading_to(mistake, terminal);
    if (mistake.kind == Mistake::Kind::wrong_frame)
        text += '\n' + frames_leading_to(mistake, terminal);
    return text;
}

} // namespace

std::string feedback(const Exercise& exercise, const Judgement& judgement,
                     const Terminal& terminal) {
    if (!judgement.mistake)
        return terminal.paragraph("SOLVED: " + what_a_pass_shows(exercise, judgement), Ink::good);
    const std::string text = mistake_text(exercise, *judgement.mistake, terminal) + '\n';
    return text + terminal.paragraphs(notes_on(*judgement.mistake), Ink::cost, "Note: ");
}

std::string offer_of_hint(const Exercise& exercise, const Judgement& judgement,
                          const Terminal& terminal) {
    if (!judgement.mistake || exercise.hints.empty()) return {};
    return terminal.paragraph("For a hint: tracecmp workshop hint " + exercise.name, Ink::faint);
}

std::string mistake_line(const Mistake& mistake) {
    const auto cut = [](const std::string& text) {
        if (text.size() <= longest_part_of_line) return text;
        return text.substr(0, views::bytes_that_fit(text, longest_part_of_line)) + "...";
    };
    if (!has_values(mistake)) return fmt::format("{}: {}", headline(mistake), cut(mistake.what));
    return fmt::format("{}: {} in place of {}", headline(mistake), cut(mistake.actual),
                       cut(mistake.expected));
}

views::Cell cell_for(Standing standing) {
    constexpr std::array inks{Ink::bad, Ink::faint, Ink::cost, Ink::good};
    const auto index = std::to_underlying(standing);
    return {std::string{standing_words.at(index)}, inks.at(index)};
}

std::string progress_table(const Course& course, const std::vector<Standing>& standings,
                           const Terminal& terminal) {
    views::Grid grid{{{"#", Fit::right}, {"exercise"}, {"task", Fit::wrapped}, {"progress"}}};
    for (std::size_t i = 0; i < standings.size(); ++i) {
        const Exercise& exercise = course.exercises.at(i);
        grid.add_row(
            {{std::to_string(i + 1)}, {exercise.name}, {exercise.task}, cell_for(standings[i])});
    }
    return grid.render(terminal) +
           terminal.paragraph(fmt::format("{} of {} solved.",
                                          std::ranges::count(standings, Standing::solved),
                                          standings.size()),
                              Ink::strong);
}

std::string hint_list(const Exercise& exercise, const std::vector<std::string>& shown,
                      const Terminal& terminal) {
    const std::size_t total = exercise.hints.size();
    std::string text;
    for (std::size_t i = 0; i < shown.size(); ++i) {
        text += terminal.paragraph(shown[i], i + 1 == shown.size() ? Ink::plain : Ink::faint,
                                   fmt::format("Hint {} of {}: ", i + 1, total));
    }
    if (shown.size() < total) return text;
    return text + (total == 0 ? "" : "\n") +
           terminal.paragraph(fmt::format("{}. For the answer: tracecmp workshop solution {}",
                                          total == 0 ? "This exercise has no hints" : "That is all",
                                          exercise.name),
                              Ink::faint);
}

} // namespace tracecmp::workshop
