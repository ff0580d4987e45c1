#include "tools/workshop/reference.hpp"

#include <algorithm>
#include <ranges>

#include "tools/catalog/catalog.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::workshop {
namespace {

namespace fs = std::filesystem;

/// What has not ended by then is taken to be endless.
constexpr int longest_run = 10'000;

bool has_states(const trace::Trace& trace) {
    return std::ranges::any_of(trace.frames | std::views::transform(&trace::Frame::steps) |
                                   std::views::join,
                               [](const trace::Step& step) { return step.state.has_value(); });
}

/// The first in which an exception left a coroutine or a callback, or 0.
int frame_of_exception(const trace::Trace& trace) {
    const auto is_thrown = [](const trace::LogEntry& line) { return !line.exception.empty(); };
    for (const trace::Frame& frame : trace.frames) {
        if (std::ranges::contains(frame.steps, trace::StepResult::threw, &trace::Step::result) ||
            std::ranges::any_of(frame.log, is_thrown))
            return frame.number;
    }
    return 0;
}

/// Those of `all` that the effect has.
std::map<std::string, std::string> parameters_for(const std::string& effect,
                                                  std::map<std::string, std::string> all) {
    const auto& known = catalog::find_effect(effect).parameters;
    std::erase_if(all, [&](const auto& setting) {
        return !std::ranges::contains(known, setting.first, &catalog::Parameter::name);
    });
    return all;
}

/// The notices are dropped, since each trace keeps its own.
trace::Comparison run_quietly(const jobs::Selection& selection, subjects::Keep keep) {
    jobs::Notices unused;
    return jobs::run(selection, keep, unused);
}

} // namespace

bool is_program(const subjects::Subject& subject) {
    return std::holds_alternative<subjects::Subject::Whole>(subject.start);
}

fs::path file_holding(const std::string& text, const Exercise& exercise) {
    return process::unpacked({{exercise.file_name(), text}}) / exercise.file_name();
}

Reference::Reference(const Exercise& exercise, const Trial& trial)
    : exercise_{&exercise}, trial_{&trial}, request_{trial.request} {
    request_.uses_project = false;
    request_.csharp.refuses_errors = true;
    selection_ = trial.effect ? select_effect(*trial.effect) : select_solution();
    if (trial.effect) {
        // The parameters that the effect lacks are the exercise's own, so the solution must have
        // them.
        for (const auto& setting : selection_.scenario.parameters)
            request_.scenario.parameters.erase(setting.first);
        if (!request_.scenario.parameters.empty()) std::ignore = select_solution();
    }
    selection_.subjects.front().name = trial.effect.value_or("the solution");

    // Left to itself, a script that is too new for Mono would move to .NET, where it allocates
    // otherwise than its reference.
    if (runs() == Runs::script)
        request_.csharp.runtime = csharp::choose_runtime(request_.csharp.runtime).runtime;
    request_.builds.sanitize |= trial.forbids_mistakes && runs() == Runs::cpp_effect;

    selection_.has_files = true;
    selection_.suggests_flags = false;
    // The catalog explains only the differences between its own variants.
    selection_.effects.clear();
    selection_.budget = trial.budget;
    selection_.scenario = trial.request.scenario.applied_to(selection_.scenario);
    selection_.scenario.inspect = trial.most_frame_bytes.has_value();
    // Two scripts are compared for as long as either has an Update, as two versions are.
    selection_.scenario.follows_update = runs() == Runs::script && !trial.effect;
}

Runs Reference::runs() const {
    if (is_program(selection_.subjects.front())) return Runs::program;
    return exercise_->is_csharp() ? Runs::script : Runs::cpp_effect;
}

std::optional<trace::Scenario> Reference::longer_scenario() const {
    if (request_.scenario.frame_limit) return std::nullopt;
    jobs::Selection alone = selection_;
    alone.scenario.frame_limit = longest_run;
    alone.scenario.follows_update = false;
    const trace::Trace run = run_quietly(alone, subjects::Keep::totals_only).traces.front();
    if (!run.is_over() || run.frame_count <= scenario().frame_limit) return std::nullopt;
    trace::Scenario longer = scenario();
    longer.frame_limit = run.frame_count;
    return longer;
}

subjects::Subject Reference::compile(const fs::path& attempt) const {
    // An answer may do without a parameter. It then has to behave as if it had it.
    jobs::RunRequest request = request_;
    request.scenario.parameters.clear();
    return select(request, attempt).subjects.front();
}

trace::Comparison Reference::beside(const subjects::Subject& attempt,
                                    const trace::Scenario& scenario,
                                    trace::Aspects also_ignored) const {
    jobs::Selection both = selection_;
    both.subjects.push_back(attempt);
    both.scenario = scenario;
    both.criteria.ignored = both.criteria.ignored | also_ignored;
    return run_quietly(both, subjects::Keep::every_frame);
}

void Reference::require_working_solution() const {
    jobs::Selection solution = select_solution();
    solution.scenario = scenario();
    try {
        run_quietly(solution, subjects::Keep::totals_only);
    } catch (const Trouble& trouble) {
        blame_the_trial(trouble);
    }
}

void Reference::require_sound(const trace::Trace& run) const {
    const std::string who = fmt::format("in {}, {}", exercise_->name, run.name);
    if (run.failed()) throw Trouble{"{} fails: {}", who, run.cause};
    if (run.is_program()) {
        if (!run.is_over()) throw Trouble{"{} does not come to an end", who};
        return;
    }
    if (const int frame = frame_of_exception(run);
        frame != 0 && !trial_->effect && !trial_->may_throw)
        throw Trouble{"{} throws an exception in frame {}: if it is meant to, add `throws: true`",
                      who, frame};
    if (trial_->checks_fields && !has_states(run))
        throw Trouble{"{} is no state machine, so `machine-fields` has nothing to compare", who};
    if (const std::optional<int> stop = scenario().stop_at; stop && *stop > run.frame_count) {
        throw Trouble{"{} runs for {} frames, so `stop-at: {}` never stops it", who,
                      run.frame_count, *stop};
    }
}

jobs::Selection Reference::select(jobs::RunRequest request, const fs::path& file) const {
    request.operands = {{exercise_->is_csharp() ? jobs::Kind::csharp : jobs::Kind::cpp, file}};
    jobs::Notices unused;
    return jobs::select(request, unused);
}

jobs::Selection Reference::select_solution() const {
    try {
        return select(request_, file_holding(exercise_->solution, *exercise_));
    } catch (const toolchain::CompileError& error) {
        Diagnostic first = error.first;
        first.path = fs::path{first.path}.filename(); // It was compiled from the cache.
        throw Trouble{"the solution of {} does not compile: {}", exercise_->name, first.text()};
    } catch (const Trouble& trouble) {
        blame_the_trial(trouble);
    }
}

jobs::Selection Reference::select_effect(const std::string& effect) const {
    jobs::RunRequest request = request_;
    request.operands = {{jobs::Kind::effect, effect}};
    request.variants = {trial_->variant};
    request.scenario.parameters = parameters_for(effect, trial_->request.scenario.parameters);
    try {
        jobs::Notices unused;
        return jobs::select(request, unused);
    } catch (const Trouble& trouble) {
        blame_the_trial(trouble);
    }
}

void Reference::blame_the_trial(const std::exception& trouble) const {
    const std::vector<std::string>& keys = trial_->keys_with_names;
    throw Trouble{"{}{}", trouble.what(), keys.empty() ? "" : " (see " + listed(keys) + ')'};
}

} // namespace tracecmp::workshop
