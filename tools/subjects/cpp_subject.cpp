#include "tools/subjects/cpp_subject.hpp"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/process/child_run.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/compiled_cpp.hpp"
#include "tools/subjects/nothing_to_start.hpp"
#include "tools/subjects/program/program_run.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::subjects {
namespace {

using trace::Json;

/// --protocol for an effect. Hooks change what a compiler makes, so the effect runs twice: as usual
/// for all that is compared and counted, and in a build with hooks for its events alone. A scenario
/// always gives the same frames, so the two runs can be joined frame by frame.
class JoinedRun final : public process::Run {
public:
    JoinedRun(std::unique_ptr<process::Run> usual, std::vector<trace::Frame> watched)
        : usual_{std::move(usual)}, watched_{std::move(watched)} {}

    std::optional<trace::Frame> next_frame() override {
        std::optional<trace::Frame> frame = usual_->next_frame();
        if (!frame) return frame;
        if (frames_taken_ < watched_.size())
            frame->events = std::move(watched_[frames_taken_].events);
        ++frames_taken_;
        return frame;
    }

    trace::Ending finish() override {
        trace::Ending ending = usual_->finish();
        // After its last whole frame, the log always has one more, which is open.
        if (watched_.size() <= frames_taken_) {
            ending.notices.emplace_back(fmt::format(
                "its events end in frame {}, where the run that records them was cut short",
                watched_.size()));
        }
        return ending;
    }

private:
    std::unique_ptr<process::Run> usual_;
    std::vector<trace::Frame> watched_;
    std::size_t frames_taken_ = 0;
};

/// Asks the program what its TRACECMP_EFFECT says.
Json described_effect(const toolchain::CppProgram& program, const trace::Source& source) {
    process::ChildProcess child{cpp_launch(program, {})};
    std::vector<Json> effects;
    while (const auto line =
               child.read_line({std::chrono::seconds{15}, process::effect_limits().resident_bytes}))
        effects.push_back(trace::parse_json(*line));
    if (!child.exit().succeeded()) {
        throw Trouble{"{} failed before its effect began, while its globals were being made: {}",
                      source.path, process::cause_of(child.exit())};
    }
    if (effects.empty()) {
        throw NothingToStart{
            {source.path, 0,
             "it has no main, so there is nothing to run. Add a main that calls your coroutine, or "
             "lower the file, which works without one. For a game effect, end the file with a line "
             "such as TRACECMP_EFFECT(shake, duration, magnitude)"}};
    }
    if (effects.size() > 1)
        throw NothingToStart{
            {source.path, effects[1].at("line"), "a file has one TRACECMP_EFFECT"}};
    const Json& effect = effects.front();
    if (effect.contains("mistake"))
        throw NothingToStart{{source.path, effect.at("line"), effect.at("mistake")}};
    return effect;
}

/// What the child is told besides the scenario. `function` is as TRACECMP_EFFECT has it.
Json request_about(const std::string& function, const trace::Source& source,
                   const CppOptions& options) {
    return {{"name", pascal_case(function.substr(function.rfind(':') + 1))},
            {"source", source.text},
            {"fallbacks", options.fallbacks},
            {"runaway_seconds", process::runaway_time().count()},
            {"pooled", options.frames == awaitable::Frames::pooled},
            {"built_with", built_with(options.recipe)}};
}

std::string request_for(const Json& about, const trace::Scenario& scenario,
                        const CppOptions& options) {
    Json request = trace::scenario_to_json(scenario);
    request.update(about);
    request["inspect"] = scenario.inspect;
    request["skips_finally_on_stop"] = scenario.skips_finally_on_stop;
    if (options.handover) {
        request["handover"] = trace::parse_json(options.handover(scenario));
        request["set"] = Json::object(); // The host has seen to those.
    }
    return process::request_file(trace::json_text(request));
}

process::Launch launch_for(const toolchain::CppProgram& program, const Json& about,
                           const trace::Scenario& scenario, const CppOptions& options) {
    return cpp_launch(program, scenario, {request_for(about, scenario, options)});
}

/// The effect's own build has no hooks. This is the build in which the watcher sees it.
toolchain::CppProgram build_with_hooks(const trace::Source& source, toolchain::Recipe recipe) {
    recipe.has_hooks = true;
    recipe.level.reset();
    recipe.sanitize = toolchain::Sanitize::off;
    return toolchain::compile_cpp(source, recipe);
}

EventLog watch_effect(const toolchain::CppProgram& program, const trace::Source& source,
                      trace::Scenario scenario, const CppOptions& options,
                      std::int64_t record_limit = EventLog::most_records) {
    scenario.inspect = false;
    EventLog log{EventLog::Framing::told, scenario};
    log.record_limit = record_limit;
    return run_watched(launch_for(program, request_about({}, source, options), scenario, options),
                       std::move(log))
        .log;
}

/// The sanitizer says only that a dead object was used. To say why, the effect runs again with the
/// watcher. Empty if that finds no cause.
std::string why_it_dangles(const trace::Source& source, const trace::Scenario& scenario,
                           CppOptions options) {
    options.recipe.checks_lifetimes = true;
    const std::vector<trace::Mistake> mistakes =
        watch_effect(build_with_hooks(source, options.recipe), source, scenario, options)
            .program.mistakes;
    const auto found =
        std::ranges::find(mistakes, trace::Mistake::Kind::dangling, &trace::Mistake::kind);
    return found != mistakes.end() ? found->text : "";
}

/// Those among the first events of a run. An effect that never waits may have no end of them.
std::vector<SkippedWait> skipped_waits(const trace::Source& source, const trace::Scenario& scenario,
                                       const CppOptions& options) {
    constexpr std::int64_t events_looked_at = 20'000;
    return skipped_waits_in(watch_effect(build_with_hooks(source, options.recipe), source, scenario,
                                         options, events_looked_at)
                                .frames);
}

/// Each resume() inside an await_suspend leaves both calls on the stack. Empty unless the events
/// show those piling up.
std::string why_stack_overflows(const std::vector<SkippedWait>& skipped) {
    constexpr int runaway_depth = 1000;
    if (skipped.empty()) return {};
    const SkippedWait& last = skipped.back();
    if (last.way != SkippedWait::Way::resumes || last.call.depth < runaway_depth) return {};
    return fmt::format("{}. The calls pile up on the stack. {}", last.description(), last.advice());
}

/// The second runs that can say more about a fault.
struct Diagnoses {
    std::function<std::string()> dangling;
    std::function<std::string()> stack_overflow;
};

class CppRun final : public process::ChildRun {
public:
    CppRun(toolchain::CppProgram program, trace::Source source, const process::Launch& launch,
           Diagnoses diagnoses)
        : ChildRun{launch, trace::EffectRun{{.elisions = program.elisions}}, source.path},
          program_{std::move(program)}, source_{std::move(source)},
          diagnoses_{std::move(diagnoses)} {}

    trace::Ending finish() override {
        trace::Ending ending = ChildRun::finish();
        add_what_the_compiler_said(program_, ending);
        return ending;
    }

protected:
    process::Fault explain(const process::Fault& plain) override {
        process::Fault fault = explain_fault(plain, fault_reply, program_, source_);
        std::string why;
        if (used_dead_object(plain.printed))
            why = diagnoses_.dangling();
        else if (overflowed_stack(plain.printed, fault_reply))
            why = diagnoses_.stack_overflow();
        if (!why.empty()) fault.cause += fmt::format(": {}", trimmed(why, "."));
        return fault;
    }

private:
    toolchain::CppProgram program_;
    trace::Source source_;
    Diagnoses diagnoses_;
};

} // namespace

CppSubject cpp_subject(const std::filesystem::path& path, const CppOptions& options) {
    return cpp_subject(source::read_source(path), options);
}

CppSubject cpp_subject(const trace::Source& source, const CppOptions& options) {
    const toolchain::CppProgram program = toolchain::compile_cpp(source, options.recipe);
    const Json effect = described_effect(program, source);
    const Json about = request_about(effect.at("function"), source, options);
    const auto style = trace::from_word<trace::Style>(effect.at("style").get<std::string>());
    const bool may_await = style == trace::Style::awaitable || style == trace::Style::other;
    const auto skipped = [=](const trace::Scenario& scenario) {
        return skipped_waits(source, scenario, options);
    };
    const auto start = [=](const trace::Scenario& scenario) {
        return std::make_unique<CppRun>(
            program, source, launch_for(program, about, scenario, options),
            Diagnoses{[=] { return why_it_dangles(source, scenario, options); },
                      [=] { return may_await ? why_stack_overflows(skipped(scenario)) : ""; }});
    };
    Subject subject{{std::filesystem::path{source.path}.filename(), style.value(), source},
                    start,
                    Origin::user};
    subject.records_log_levels = effect.at("log_levels");
    subject.diagnostics = program.warnings;
    if (may_await) subject.skipped_waits = skipped;
    if (options.protocol && style != trace::Style::lowered)
        subject = with_events_of(std::move(subject), source, options);
    return {std::move(subject), effect.at("parameters"),
            options.recipe.form == toolchain::Form::port};
}

std::vector<std::string> effect_arguments(const trace::Source& source,
                                          const trace::Scenario& scenario,
                                          const CppOptions& options) {
    trace::Scenario plain = scenario;
    plain.inspect = false;
    return {request_for(request_about({}, source, options), plain, options)};
}

Subject with_events_of(Subject subject, const trace::Source& source, const CppOptions& options) {
    const toolchain::CppProgram program = build_with_hooks(source, options.recipe);
    subject.start = [=, start = subject.stepped()](const trace::Scenario& scenario) {
        EventLog watched = watch_effect(program, source, scenario, options);
        return std::make_unique<JoinedRun>(start(scenario), std::move(watched.frames));
    };
    return subject;
}

} // namespace tracecmp::subjects
