#include "tools/workshop/feedback.hpp"

#include <algorithm>
#include <ranges>

#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/grid.hpp"

namespace tracecmp::workshop {
namespace {

using views::Fit;
using views::Ink;
using views::Terminal;

/// The wrong frame, and those before it in which something happened.
constexpr std::size_t most_frames_shown = 4;

/// What happened in frame `number`, as far as the trial looks.
std::string frame_caption(const trace::Trace& trace, int number, Also also) {
    const trace::Frame& frame = *trace.frame(number);
    const trace::Scene before = number > 1 ? trace.frame(number - 1)->scene : trace::Scene{};
    std::vector<std::string> parts = views::scene_changes(before, frame.scene);
    for (const trace::LogEntry& entry : frame.log)
        parts.push_back(fmt::format("{} \"{}\"", views::log_word(entry), entry.text));

    if (also == Also::fields && !frame.steps.empty()) {
        const trace::Step& step = frame.steps.back();
        if (step.state) parts.push_back(fmt::format("state={}", *step.state));
        for (const auto& [name, value] : step.fields) {
            if (name.contains(">5__")) // Roslyn's mark for a hoisted local.
                parts.push_back(fmt::format("{}={}", name, views::short_text(value)));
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
            return frame_caption(trace, number, mistake.trial->also);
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

/// "in frame 2", and how the trial differs from a plain run if it does.
std::string when(const Mistake& mistake) {
    const std::string settings = joined(views::unusual_settings(mistake.comparison.scenario), ", ");
    if (settings.empty()) return fmt::format("in frame {}", mistake.frame);
    return fmt::format("in frame {} ({})", mistake.frame, settings);
}

std::string mistake_text(const Exercise& exercise, const Mistake& mistake,
                         const Terminal& terminal) {
    const auto headline = [&](const std::string& words) {
        return terminal.paragraph(fmt::format("NOT YET: {} {}", exercise.name, words), Ink::bad);
    };
    const std::string cause = terminal.paragraph(mistake.what, Ink::plain, "  ");
    switch (mistake.kind) {
    case Mistake::Kind::compile_error: return headline("does not compile.") + cause;
    case Mistake::Kind::unusable: return headline("cannot be run.") + cause;
    case Mistake::Kind::crash: return headline(fmt::format("failed {}.", when(mistake))) + cause;
    case Mistake::Kind::never_resumed:
        return headline(fmt::format("gets stuck {}.", when(mistake))) + cause;
    case Mistake::Kind::wrong_style: return headline("is not written as the task asks.") + cause;
    case Mistake::Kind::wrong_frame: break;
    }
    return headline(fmt::format("goes wrong {}, in its {}.", when(mistake), mistake.what)) +
           terminal.paragraph(mistake.expected, Ink::strong, "  expected: ") +
           terminal.paragraph(mistake.actual, Ink::strong, "  yours:    ") + '\n' +
           frames_leading_to(mistake, terminal);
}

std::string what_was_proved(const Exercise& exercise) {
    std::string text = fmt::format("the scene, log and lifetime of {}", exercise.effect);
    if (std::ranges::contains(exercise.trials, Also::fields, &Trial::also))
        text += ", and its states and fields";
    if (std::ranges::contains(exercise.trials, Also::no_garbage, &Trial::also))
        text += ", and allocates nothing after frame 1";
    if (exercise.sanitize == toolchain::Sanitize::on) text += ", and the sanitizers found nothing";
    return text;
}

views::Cell cell_for(Standing standing) {
    switch (standing) {
    case Standing::missing: return {"missing", Ink::bad};
    case Standing::not_started: return {"not started", Ink::faint};
    case Standing::not_yet: return {"not yet", Ink::cost};
    case Standing::solved: return {"solved", Ink::good};
    }
    std::unreachable();
}

} // namespace

std::string feedback(const Exercise& exercise, const std::optional<Mistake>& mistake,
                     const Terminal& terminal) {
    if (!mistake) {
        return terminal.paragraph(
            fmt::format("SOLVED: {} has {}.", exercise.name, what_was_proved(exercise)), Ink::good);
    }
    std::string text = mistake_text(exercise, *mistake, terminal) + '\n';
    // The compiler's warnings, and whatever the learner's code printed.
    if (const auto& traces = mistake->comparison.traces; !traces.empty())
        text += terminal.paragraphs(traces.back().main_notices(), Ink::cost, "Note: ");
    return text +
           terminal.paragraph("For a hint: tracecmp workshop hint " + exercise.name, Ink::faint);
}

std::string progress_table(const std::vector<Standing>& standings, const Terminal& terminal) {
    views::Grid grid{{{"#", Fit::right}, {"exercise"}, {"task", Fit::wrapped}, {"progress"}}};
    for (std::size_t i = 0; i < standings.size(); ++i) {
        const Exercise& exercise = exercises().at(i);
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
    const std::size_t total = exercise.hints().size();
    std::string text;
    for (std::size_t i = 0; i < shown.size(); ++i) {
        text += terminal.paragraph(shown[i], i + 1 == shown.size() ? Ink::plain : Ink::faint,
                                   fmt::format("Hint {} of {}: ", i + 1, total));
    }
    if (shown.size() < total) return text;
    return text + '\n' +
           terminal.paragraph("That is all. For the answer: tracecmp workshop solution " +
                                  exercise.name,
                              Ink::faint);
}

} // namespace tracecmp::workshop
