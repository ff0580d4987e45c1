#include "tools/workshop/judge.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "tools/catalog/catalog.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/cpp_subject.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"
#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"

namespace tracecmp::workshop {
namespace {

using trace::Frame;
using Kind = Mistake::Kind;
using Found = std::optional<Mistake>;

Mistake wrong(std::string what, std::string expected, std::string actual) {
    return {.kind = Kind::wrong_frame,
            .what = std::move(what),
            .expected = std::move(expected),
            .actual = std::move(actual)};
}

Found visible_mistake(const Frame& expected, const Frame& actual) {
    const std::vector<trace::Difference> found = differences(expected, actual);
    if (found.empty()) return {};
    const trace::Difference& first = found.front();
    const auto words = [](const Frame& frame) { return frame.running ? "still running" : "ended"; };
    if (first.aspect == trace::Aspect::lifetime)
        return wrong("lifetime", words(expected), words(actual));
    return wrong(first.field, views::side_caption(first.expected),
                 views::side_caption(first.actual));
}

/// The learner may list more fields than the reference has. Objects are not compared, since they
/// go by names that the learner is free to change.
Found field_mistake(const trace::Step& expected, const trace::Step& actual) {
    const std::string unlisted = "not listed in fields()";
    if (expected.state != actual.state) {
        return wrong("state", std::to_string(expected.state.value_or(0)),
                     actual.state ? std::to_string(*actual.state) : unlisted);
    }
    for (const auto& [name, value] : expected.fields) {
        if (std::holds_alternative<trace::Reference>(value)) continue;
        const auto field = std::ranges::find(actual.fields, name, &trace::Field::name);
        if (field == actual.fields.end()) return wrong(name, trace::to_text(value), unlisted);
        if (!trace::same_value(value, field->value))
            return wrong(name, trace::to_text(value), trace::to_text(field->value));
    }
    return {};
}

Found field_mistake(const Frame& expected, const Frame& actual) {
    if (expected.steps.size() != actual.steps.size()) {
        return wrong("calls of MoveNext", std::to_string(expected.steps.size()),
                     std::to_string(actual.steps.size()));
    }
    for (const auto& [ours, theirs] : std::views::zip(expected.steps, actual.steps)) {
        if (Found found = field_mistake(ours, theirs)) return found;
    }
    return {};
}

Found garbage_mistake(const Frame& actual) {
    if (actual.number == 1 || actual.allocations.empty()) return {};
    const auto names = mapped(actual.allocations, &trace::Allocation::type_or_cause);
    return wrong("allocations", "0", fmt::format("{} ({})", names.size(), fmt::join(names, ", ")));
}

/// It is the cause of whatever goes wrong in later frames, so it is looked for first.
Found unqueued_mistake(const Frame& actual) {
    if (!std::ranges::contains(actual.steps, trace::WaitKind::nothing, &trace::Step::wait))
        return {};
    return Mistake{
        Kind::never_resumed,
        "the coroutine suspended, and no one will resume it: its awaiter queued nothing. "
        "await_suspend must call one of the scheduler's wait_ functions"};
}

Found first_mistake(const Trial& trial, const trace::Trace& reference,
                    const trace::Trace& attempt) {
    // If one run is shorter, either its last frame differs in lifetime or it crashed.
    for (const auto& [expected, actual] : std::views::zip(reference.frames, attempt.frames)) {
        Found found = unqueued_mistake(actual);
        if (!found) found = visible_mistake(expected, actual);
        if (!found && trial.also == Also::fields) found = field_mistake(expected, actual);
        if (!found && trial.also == Also::no_garbage) found = garbage_mistake(actual);
        if (!found) continue;
        found->frame = expected.number;
        return found;
    }
    if (!attempt.failed()) return {};
    // It may have died after its last frame, while it was being destroyed.
    return Mistake{Kind::crash, attempt.cause,
                   std::min(attempt.frame_count + 1, reference.frame_count)};
}

trace::Comparison run_trial(const Trial& trial, const catalog::Effect& effect,
                            const subjects::Subject& attempt) {
    subjects::Subject reference = subjects::variant_subject(effect, trial.variant);
    trace::Scenario scenario = trial.scenario;
    if (trial.position) {
        // A user's file takes its place as a parameter, and an effect of the catalog does not.
        const engine::Vector3 at = *trial.position;
        scenario.parameters["transform.position"] = fmt::format("{},{},{}", at.x, at.y, at.z);
        const auto start = effect.lowered.bind(arguments_for(effect.parameters, scenario));
        reference.start = [start, at, name = effect.name](const trace::Scenario& given) {
            const auto place_and_start = [start, at](lowered::MonoBehaviour& self) {
                self.transform.position = at;
                return start(self);
            };
            return record::run_lowered(place_and_start, given, {}, name);
        };
    }
    return subjects::compare({reference, attempt}, scenario);
}

std::string_view what_to_return(trace::Style style) {
    switch (style) {
    case trace::Style::lowered: return "Ref<IEnumerator>";
    case trace::Style::generator: return "std::generator<Wait>";
    case trace::Style::awaitable: return "Task";
    default: return "the type that this file defines";
    }
}

} // namespace

Found judge(const Exercise& exercise, const subjects::Subject& attempt) {
    const catalog::Effect& effect = catalog::find_effect(exercise.effect);
    const bool in_style = !exercise.style || attempt.style == *exercise.style;
    for (const Trial& trial : exercise.trials) {
        trace::Comparison comparison = run_trial(trial, effect, attempt);
        Found found = first_mistake(trial, comparison.traces.front(), comparison.traces.back());
        if (!found) continue;
        if (!in_style && trial.also == Also::fields) break; // Only a state machine has any.
        found->trial = &trial;
        found->comparison = std::move(comparison);
        return found;
    }
    if (in_style) return {};
    return Mistake{Kind::wrong_style,
                   fmt::format("the function that TRACECMP_EFFECT names must return {}",
                               what_to_return(*exercise.style))};
}

Found judge(const Exercise& exercise, const std::filesystem::path& file) {
    trace::Source source;
    try {
        source = source::read_source(file);
    } catch (const Trouble& trouble) {
        return Mistake{Kind::unusable, trouble.what()};
    }
    // Compiled apart, so that a fault in the machine is not blamed on the learner.
    try {
        toolchain::compile_cpp(source, {exercise.sanitize});
    } catch (const toolchain::CompileError& error) {
        return Mistake{Kind::compile_error, error.what()};
    }
    try {
        return judge(exercise, subjects::cpp_subject(file, {.recipe = {exercise.sanitize}}));
    } catch (const Trouble& trouble) {
        return Mistake{Kind::unusable, trouble.what()};
    }
}

Standing standing_of(const Exercise& exercise, const Folder& folder) {
    if (folder.is_missing(exercise)) return Standing::missing;
    if (folder.is_untouched(exercise)) return Standing::not_started;
    return check(exercise, folder) ? Standing::not_yet : Standing::solved;
}

const Exercise* next_unsolved(const Folder& folder, const Exercise& from) {
    const std::vector<Exercise>& all = exercises();
    const auto first = static_cast<std::size_t>(&from - all.data());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Exercise& exercise = all[(first + i) % all.size()];
        if (standing_of(exercise, folder) != Standing::solved) return &exercise;
    }
    return nullptr;
}

std::optional<Mistake> check(const Exercise& exercise, const Folder& folder) {
    if (!folder.is_missing(exercise)) return judge(exercise, folder.file_of(exercise));
    return Mistake{Mistake::Kind::unusable,
                   fmt::format("{} is missing: `tracecmp workshop reset {}` brings it back",
                               folder.file_of(exercise).string(), exercise.name)};
}

} // namespace tracecmp::workshop
