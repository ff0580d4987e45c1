#include "tools/workshop/judge.hpp"

#include <algorithm>

#include "tools/source/cpp_file.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/class_layout.hpp"

namespace tracecmp::workshop {
namespace {

/// A run's message states a fact, and may end with a clause about the flag that would change it.
/// The exercise chooses the flags, so a learner gets only the fact. Empty if it is all about a
/// flag.
std::string without_flags(const std::string& message) {
    const auto is_flag_at = [&](std::size_t at) {
        return (at == 0 || message[at - 1] == ' ') && message[at + 2] >= 'a' &&
               message[at + 2] <= 'z';
    };
    std::size_t flag = message.find("--");
    while (flag != std::string::npos && !is_flag_at(flag)) flag = message.find("--", flag + 1);
    if (flag == std::string::npos) return message;
    const std::size_t end = message.find_last_of(";:", flag);
    return message.substr(0, end == std::string::npos ? 0 : end);
}

void drop_advice_on_flags(trace::Trace& run) {
    for (trace::Notice& notice : run.notices) notice.text = without_flags(notice.text);
    std::erase_if(run.notices, [](const trace::Notice& notice) { return notice.text.empty(); });
}

Mistake wrong_kind(bool is_program) {
    return {Mistake::Kind::wrong_style,
            is_program ? "it must run under the scheduler as the starter does, and it is a program"
                       : "it must stay a program, with a main of its own"};
}

/// Judges attempts in one trial.
class TrialJudge {
public:
    TrialJudge(const Exercise& exercise, const Trial& trial)
        : exercise_{&exercise}, trial_{&trial}, reference_{exercise, trial} {}

    [[nodiscard]] Judgement judge(const std::filesystem::path& file) const {
        subjects::Subject attempt;
        try {
            attempt = reference_.compile(file);
        } catch (const toolchain::CompileError& error) {
            // Without its advice, since a learner gives no flags.
            return {.mistake = Mistake{Mistake::Kind::compile_error, error.first.text()},
                    .diagnostics = error.diagnostics};
        } catch (const Trouble& trouble) {
            // A program is refused for the trial's keys, which would blame the course.
            if (is_program_in_place_of_effect(file)) return {wrong_kind(/*is_program=*/true)};
            return unusable(trouble);
        }
        Judgement judgement = judge(attempt);
        judgement.diagnostics = attempt.diagnostics;
        return judgement;
    }

    [[nodiscard]] Judgement judge(const subjects::Subject& attempt) const {
        if (auto changed = changed_beyond_the_task(attempt)) return {std::move(changed)};
        Judgement judgement = judge_in(reference_.scenario(), attempt);
        if (judgement.cut_off_after == 0) return judgement;
        const std::optional<trace::Scenario> longer = reference_.longer_scenario();
        return longer ? judge_in(*longer, attempt) : std::move(judgement);
    }

private:
    [[nodiscard]] bool is_program_in_place_of_effect(const std::filesystem::path& file) const {
        if (reference_.runs() != Runs::cpp_effect || !is_regular_file(file)) return false;
        const std::string text = read_file(file);
        return source::has_main(text) && !text.contains("TRACECMP_EFFECT");
    }

    /// The learner is blamed only if the solution has no such trouble.
    [[nodiscard]] Judgement unusable(const Trouble& trouble) const {
        reference_.require_working_solution();
        return {Mistake{Mistake::Kind::unusable, trouble.what()}};
    }

    [[nodiscard]] std::optional<Mistake>
    changed_beyond_the_task(const subjects::Subject& attempt) const {
        for (const std::string& piece : exercise_->kept_code) {
            if (exercise_->finds_code(piece, attempt.source.text)) continue;
            const auto lines = mapped(split_list(piece, '\n'),
                                      [](std::string_view it) { return std::string{it}; });
            return Mistake{.kind = Mistake::Kind::wrong_style,
                           .what = "it must keep this code of the starter as it was",
                           .details = {joined(lines, " ")}};
        }
        if (is_program(attempt) == (reference_.runs() == Runs::program)) return std::nullopt;
        return wrong_kind(is_program(attempt));
    }

    [[nodiscard]] Judgement judge_in(const trace::Scenario& scenario,
                                     const subjects::Subject& attempt) const {
        trace::Comparison comparison;
        try {
            comparison = reference_.beside(attempt, scenario);
            if (outlives_only_by_update(comparison, attempt)) {
                trace::Aspects lifetime;
                lifetime.add(trace::Aspect::lifetime);
                comparison = reference_.beside(attempt, scenario, lifetime);
            }
        } catch (const Trouble& trouble) {
            return unusable(trouble);
        }
        const trace::Trace& run = comparison.traces.front();
        reference_.require_sound(run);

        std::optional<Mistake> found = first_mistake(comparison);
        if (!found) {
            const bool is_cut_off = !run.is_program() && run.still_running;
            return {.runs = reference_.runs(), .cut_off_after = is_cut_off ? run.frame_count : 0};
        }
        found->trial = trial_;
        std::ranges::for_each(comparison.traces, drop_advice_on_flags);
        found->comparison = std::move(comparison);
        return {std::move(found)};
    }

    /// Unity's template for a script has an empty Update. That keeps a run going after the last
    /// coroutine, and is no mistake. What it does there still counts.
    [[nodiscard]] bool outlives_only_by_update(const trace::Comparison& comparison,
                                               const subjects::Subject& attempt) const {
        if (!comparison.scenario.follows_update || comparison.equivalent() ||
            comparison.divergences.front().aspect != trace::Aspect::lifetime)
            return false;
        trace::Scenario coroutines_only = comparison.scenario;
        coroutines_only.follows_update = false;
        const trace::Comparison again = reference_.beside(attempt, coroutines_only);
        const trace::Trace& followed = comparison.traces.front();
        return again.succeeded() && followed.is_over() &&
               again.traces.front().frame_count == followed.frame_count;
    }

    /// A learner first gets the behaviour right, then the form, and then the cost.
    [[nodiscard]] std::optional<Mistake> first_mistake(const trace::Comparison& comparison) const {
        std::optional<Mistake> in_style = exercise_->written_as.and_then(
            [&](WrittenAs wanted) { return style_mistake(wanted, comparison.traces.back()); });
        // Code of another form has other fields, and to say so would not help.
        if (auto found = behaviour_mistake(comparison, trial_->checks_fields && !in_style))
            return found;
        if (in_style) return in_style;
        return unmet_demand(*trial_, comparison);
    }

    const Exercise* exercise_;
    const Trial* trial_;
    Reference reference_;
};

} // namespace

Judgement judge(const Exercise& exercise, const std::filesystem::path& file) {
    if (is_in_class(std::filesystem::absolute(file).parent_path())) {
        throw Trouble{"this file is an attendee's, and it would run with your rights: "
                      "`tracecmp workshop status` checks it in a sandbox"};
    }
    Judgement all;
    for (const Trial& trial : exercise.trials) {
        Judgement one = TrialJudge{exercise, trial}.judge(file);
        if (one.mistake) return one;
        all.runs = one.runs;
        all.diagnostics = one.diagnostics;
        all.cut_off_after = std::max(all.cut_off_after, one.cut_off_after);
    }
    return all;
}

std::optional<Mistake> judge(const Exercise& exercise, const Trial& trial,
                             const subjects::Subject& attempt) {
    return TrialJudge{exercise, trial}.judge(attempt).mistake;
}

} // namespace tracecmp::workshop
