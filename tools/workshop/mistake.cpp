#include "tools/workshop/mistake.hpp"

#include <algorithm>
#include <ranges>

#include "tools/views/captions.hpp"

namespace tracecmp::workshop {
namespace {

using trace::Frame;
using Found = std::optional<Mistake>;

Mistake wrong(std::string what, std::string expected, std::string actual) {
    return {.kind = Mistake::Kind::wrong_frame,
            .what = std::move(what),
            .expected = std::move(expected),
            .actual = std::move(actual)};
}

Mistake visible_mistake(const trace::Comparison& comparison) {
    const trace::Divergence& first = comparison.divergences.front();
    Mistake mistake =
        wrong(first.field, views::side_caption(first.expected), views::side_caption(first.actual));
    if (comparison.is_of_programs()) {
        mistake.kind = Mistake::Kind::wrong_output;
    } else if (first.aspect == trace::Aspect::lifetime) {
        const auto words = [](const trace::Value& runs) {
            return trace::same_value(runs, true) ? "still running" : "ended";
        };
        mistake = wrong("lifetime", words(first.expected), words(first.actual));
    }
    mistake.frame = first.frame;
    mistake.explanation = first.explanation;
    return mistake;
}

/// No C# source can have a name such as `<i>5__2` or `<>2__current`, which is why Roslyn chooses
/// them. A class that is written by hand calls those `i` and `current`.
std::string name_in_source(const std::string& field) {
    if (field.starts_with("<>")) return field.substr(field.find("__") + 2);
    return field.starts_with('<') ? field.substr(1, field.find('>') - 1) : field;
}

/// The learner may list more fields than the reference has. Objects are not compared, since they
/// go by names that the learner is free to change.
Found field_mistake(const trace::Step& expected, const trace::Step& actual, bool is_csharp) {
    const std::string absent = is_csharp ? "no field of that name" : "not listed in fields()";
    if (expected.state != actual.state) {
        return wrong("state", std::to_string(expected.state.value_or(0)),
                     actual.state ? std::to_string(*actual.state) : absent);
    }
    for (const auto& [roslyns_name, value] : expected.fields) {
        if (std::holds_alternative<trace::Reference>(value)) continue;
        const bool keeps_name =
            !is_csharp || std::ranges::contains(actual.fields, roslyns_name, &trace::Field::name);
        const std::string name = keeps_name ? roslyns_name : name_in_source(roslyns_name);
        const auto field = std::ranges::find(actual.fields, name, &trace::Field::name);
        // While it is null, nothing shows that a field is for an object.
        const bool may_be_object = is_csharp && std::holds_alternative<std::monostate>(value);
        if (field == actual.fields.end() && may_be_object) continue;
        if (field == actual.fields.end()) return wrong(name, trace::to_text(value), absent);
        if (!trace::same_value(value, field->value))
            return wrong(name, trace::to_text(value), trace::to_text(field->value));
    }
    return {};
}

Found field_mistake(const Frame& expected, const Frame& actual, bool is_csharp) {
    if (expected.steps.size() != actual.steps.size()) {
        return wrong("calls of MoveNext", std::to_string(expected.steps.size()),
                     std::to_string(actual.steps.size()));
    }
    for (const auto& [ours, theirs] : std::views::zip(expected.steps, actual.steps)) {
        if (Found found = field_mistake(ours, theirs, is_csharp)) return found;
    }
    return {};
}

/// It is the cause of whatever goes wrong in later frames, so it is looked for first.
Found unqueued_mistake(const Frame& expected, const Frame& actual) {
    const auto is_stuck = [](const Frame& frame) {
        return std::ranges::contains(frame.steps, trace::WaitKind::nothing, &trace::Step::wait);
    };
    if (!is_stuck(actual) || is_stuck(expected)) return {};
    return Mistake{
        Mistake::Kind::never_resumed,
        "the coroutine suspended, and no one will resume it: its awaiter queued nothing. "
        "await_suspend must call one of the scheduler's wait_ functions"};
}

/// Up to the frame in which the two visibly differ, if they do.
Found mistake_within(const trace::Comparison& comparison, bool with_fields) {
    const trace::Trace& attempt = comparison.traces.back();
    const trace::Divergence* visible =
        comparison.equivalent() ? nullptr : &comparison.divergences.front();
    for (const auto& [expected, actual] :
         std::views::zip(comparison.traces.front().frames, attempt.frames)) {
        const bool differs = visible != nullptr && visible->frame == expected.number;
        Found found = unqueued_mistake(expected, actual);
        if (!found && !differs && with_fields)
            found = field_mistake(expected, actual, attempt.style == trace::Style::csharp);
        if (found) found->frame = expected.number;
        if (found || differs) return found;
    }
    return {};
}

} // namespace

Found behaviour_mistake(const trace::Comparison& comparison, bool with_fields) {
    const trace::Trace& reference = comparison.traces.front();
    const trace::Trace& attempt = comparison.traces.back();
    if (!comparison.is_of_programs()) {
        if (Found found = mistake_within(comparison, with_fields)) return found;
    }
    if (!comparison.equivalent()) return visible_mistake(comparison);
    // It may have died after its last frame, while it was being destroyed.
    if (attempt.failed())
        return Mistake{Mistake::Kind::crash, attempt.cause,
                       std::min(attempt.frame_of_failure(), reference.frame_count)};
    if (comparison.is_of_programs() && !attempt.is_over())
        return Mistake{Mistake::Kind::crash, "it does not come to an end, as the solution does"};
    return {};
}

} // namespace tracecmp::workshop
