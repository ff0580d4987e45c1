#include "tools/workshop/judge.hpp"

#include <algorithm>
#include <ranges>

#include "tools/catalog/catalog.hpp"
#include "tools/jobs/selection.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::workshop {
namespace {

namespace fs = std::filesystem;

bool is_program(const subjects::Subject& subject) {
    return std::holds_alternative<subjects::Subject::Whole>(subject.start);
}

bool has_states(const trace::Trace& trace) {
    return std::ranges::any_of(trace.frames | std::views::transform(&trace::Frame::steps) |
                                   std::views::join,
                               [](const trace::Step& step) { return step.state.has_value(); });
}

/// A trial with its reference, which is ready to run.
class PreparedTrial {
public:
    PreparedTrial(const Exercise& exercise, const Trial& trial)
        : exercise_{&exercise}, trial_{&trial}, request_{trial.request} {
        request_.uses_project = false;
        request_.csharp.refuses_errors = true;
        selection_ = trial.effect ? effect_of_catalog(*trial.effect) : solution_as_reference();

        // Left to itself, a script that is too new for Mono would move to .NET, where it allocates
        // otherwise than its reference.
        if (runs() == Runs::script)
            request_.csharp.runtime = csharp::choose_runtime(request_.csharp.runtime).runtime;
        request_.builds.sanitize |= trial.forbids_mistakes && runs() == Runs::cpp_effect;

        selection_.has_files = true;
        selection_.suggests_flags = false;
        // The catalog explains only the differences between its own variants.
        selection_.effects.clear();
        selection_.scenario = request_.scenario.applied_to(selection_.scenario);
        selection_.budget = trial.budget;
        selection_.scenario.inspect = trial.most_frame_bytes.has_value();
        // Two scripts are compared for as long as either has an Update, as two versions are.
        selection_.scenario.follows_update = runs() == Runs::script && !trial.effect;
    }

    [[nodiscard]] Runs runs() const {
        if (is_program(selection_.subjects.front())) return Runs::program;
        return exercise_->is_csharp() ? Runs::script : Runs::cpp_effect;
    }

    [[nodiscard]] Judgement judge(const fs::path& file) const {
        subjects::Subject attempt;
        try {
            // An answer may do without a parameter. It then has to behave as if it had it.
            jobs::RunRequest request = request_;
            request.scenario.parameters.clear();
            attempt = select(request, file).subjects.front();
        } catch (const toolchain::CompileError& error) {
            return {Mistake{Mistake::Kind::compile_error, error.what()}};
        } catch (const Trouble& trouble) {
            // The learner is blamed only if the solution has no such trouble.
            std::ignore = solution(request_);
            return {Mistake{Mistake::Kind::unusable, trouble.what()}};
        }
        return judge(attempt);
    }

    [[nodiscard]] Judgement judge(const subjects::Subject& attempt) const {
        if (auto changed = changed_code(attempt)) return {changed};
        if (is_program(attempt) != (runs() == Runs::program)) {
            return {Mistake{
                Mistake::Kind::wrong_style,
                is_program(attempt)
                    ? "it must run under the scheduler as the starter does, and it is a program"
                    : "it must stay a program, with a main of its own"}};
        }
        trace::Comparison comparison;
        try {
            comparison = run({selection_.subjects.front(), attempt});
        } catch (const Trouble& trouble) {
            require_sound(run(selection_.subjects).traces.front());
            return {Mistake{Mistake::Kind::unusable, trouble.what()}};
        }
        require_sound(comparison.traces.front());

        std::optional<Mistake> found = first_mistake(comparison);
        if (!found) {
            const trace::Trace& reference = comparison.traces.front();
            const bool is_cut_off = !reference.is_program() && reference.still_running;
            return {.runs = runs(), .cut_off_after = is_cut_off ? reference.frame_count : 0};
        }
        found->trial = trial_;
        found->comparison = std::move(comparison);
        return {std::move(found)};
    }

private:
    [[nodiscard]] jobs::Selection select(jobs::RunRequest request, const fs::path& file) const {
        request.operands = {{exercise_->is_csharp() ? jobs::Kind::csharp : jobs::Kind::cpp, file}};
        jobs::Notices unused;
        return jobs::select(request, unused);
    }

    [[nodiscard]] jobs::Selection solution(const jobs::RunRequest& request) const {
        try {
            return select(request, file_holding(exercise_->solution, *exercise_));
        } catch (const toolchain::CompileError& error) {
            toolchain::Diagnostic first = error.first;
            first.path = fs::path{first.path}.filename(); // It was compiled from the cache.
            throw Trouble{"the solution of {} does not compile: {}", exercise_->name, first.text()};
        }
    }

    [[nodiscard]] jobs::Selection solution_as_reference() const {
        jobs::Selection selection = solution(request_);
        selection.subjects.front().name = "the solution";
        return selection;
    }

    [[nodiscard]] jobs::Selection effect_of_catalog(const std::string& effect) const {
        jobs::RunRequest request = request_;
        request.operands = {{jobs::Kind::effect, effect}};
        request.variants = {trial_->variant};
        // The others are the exercise's own, so the solution must have them.
        const auto& parameters = catalog::find_effect(effect).parameters;
        if (std::erase_if(request.scenario.parameters, [&](const auto& setting) {
                return !std::ranges::contains(parameters, setting.first, &catalog::Parameter::name);
            }) > 0)
            std::ignore = solution(request_);
        jobs::Notices unused;
        jobs::Selection selection = jobs::select(request, unused);
        selection.subjects.front().name = effect;
        return selection;
    }

    [[nodiscard]] trace::Comparison run(std::vector<subjects::Subject> subjects) const {
        jobs::Selection selection = selection_;
        selection.subjects = std::move(subjects);
        jobs::Notices unused; // Each trace keeps its own.
        return jobs::run(selection, subjects::Keep::every_frame, unused);
    }

    /// A reference that fails, never ends or has no fields would let a partial answer pass.
    void require_sound(const trace::Trace& reference) const {
        if (reference.failed())
            throw Trouble{"the solution of {} fails: {}", exercise_->name, reference.cause};
        if (reference.is_program() && !reference.is_over())
            throw Trouble{"the solution of {} does not come to an end", exercise_->name};
        if (trial_->checks_fields && !has_states(reference)) {
            throw Trouble{"{} has `machine-fields: true`, and {} is no state machine, so it has "
                          "none to compare",
                          exercise_->name, reference.name};
        }
    }

    [[nodiscard]] std::optional<Mistake> changed_code(const subjects::Subject& attempt) const {
        for (const std::string& piece : exercise_->kept_code) {
            if (exercise_->finds_code(piece, attempt.source.text)) continue;
            return Mistake{.kind = Mistake::Kind::wrong_style,
                           .what = "it must keep this code of the starter as it was",
                           .details = {joined(mapped(lines_in(piece),
                                                     [](std::string_view line) {
                                                         return std::string{trimmed(line)};
                                                     }),
                                              " ")}};
        }
        return std::nullopt;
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
    /// For the attempt. It has no operand yet.
    jobs::RunRequest request_;
    /// Its one subject is the reference.
    jobs::Selection selection_;
};

} // namespace

Judgement judge(const Exercise& exercise, const fs::path& file) {
    Judgement all;
    for (const Trial& trial : exercise.trials) {
        Judgement one = PreparedTrial{exercise, trial}.judge(file);
        if (one.mistake) return one;
        all.runs = one.runs;
        all.cut_off_after = std::max(all.cut_off_after, one.cut_off_after);
    }
    return all;
}

std::optional<Mistake> judge(const Exercise& exercise, const Trial& trial,
                             const subjects::Subject& attempt) {
    return PreparedTrial{exercise, trial}.judge(attempt).mistake;
}

fs::path file_holding(const std::string& text, const Exercise& exercise) {
    return process::unpacked({{exercise.file_name(), text}}) / exercise.file_name();
}

} // namespace tracecmp::workshop
