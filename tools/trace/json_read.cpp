#include <cmath>

#include <nlohmann/json.hpp>

#include "tools/support/trouble.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/json_shapes.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::trace {
namespace {

using namespace shapes;

std::vector<Field> fields(const Json& json) {
    if (!json.is_object()) reject("an object", json);
    std::vector<Field> all;
    for (const auto& [name, value] : json.items()) all.push_back({name, value_from_json(value)});
    return all;
}

StateChange state_change(const Json& json) {
    StateChange change;
    read(json, "path", change.path, text);
    if (json.contains("value")) change.value = value_from_json(json["value"]);
    return change;
}

LogEntry log_entry(const Json& json) {
    if (json.is_string()) return {.text = text(json)};
    LogEntry entry;
    read(json, "phase", entry.phase, word<Phase>);
    read(json, "text", entry.text, text);
    read(json, "level", entry.level, word<LogLevel>);
    read(json, "exception", entry.exception, text);
    return entry;
}

Allocation allocation(const Json& json) {
    Allocation result{.cause = "unlabelled"};
    read(json, "cause", result.cause, text);
    read(json, "bytes", result.bytes, whole<std::size_t>);
    read(json, "type", result.csharp_type, text);
    read(json, "step", result.step, whole<std::size_t>);
    read(json, "callback", result.callback, text);
    read(json, "count", result.count, whole<std::uint32_t>);
    read(json, "kind", result.kind, text);
    read(json, "for", result.use, text);
    read(json, "path", result.path, text);
    read(json, "line", result.line, whole<int>);
    read(json, "method", result.method, text);
    read(json, "modelled", result.is_modelled, truth);
    return result;
}

Event event(const Json& json) {
    Event result;
    update_event(result, json);
    return result;
}

Printed printed(const Json& json) {
    Printed result;
    read(json, "after", result.after, whole<std::size_t>);
    read(json, "text", result.text, text);
    read(json, "stderr", result.is_error, truth);
    return result;
}

AllocatingCalls allocating_calls(const Json& json) {
    AllocatingCalls result;
    read(json, "member", result.member, text);
    read(json, "count", result.count, whole<std::uint32_t>);
    read(json, "path", result.path, text);
    read(json, "line", result.line, whole<int>);
    read(json, "method", result.method, text);
    return result;
}

Elision elision(const Json& json) {
    Elision result;
    read(json, "coroutine", result.coroutine, text);
    read(json, "caller", result.caller, text);
    read(json, "bytes", result.bytes, whole<std::size_t>);
    return result;
}

Unreached unreached(const Json& json) {
    Unreached result;
    bool is_statement = false;
    read(json, "path", result.path, text);
    read(json, "line", result.line, whole<int>);
    read(json, "column", result.column, whole<int>);
    read(json, "statement", is_statement, truth);
    result.is_suspension = !is_statement;
    return result;
}

Layout::Member layout_member(const Json& json) {
    Layout::Member member;
    read(json, "name", member.name, text);
    read(json, "type", member.type, text);
    read(json, "offset", member.offset, whole<std::size_t>);
    read(json, "size", member.size, whole<std::size_t>);
    read(json, "role", member.role, text);
    return member;
}

Tally tally(const Json& json) {
    Tally sum;
    read(json, "count", sum.count, whole<std::int64_t>);
    read(json, "bytes", sum.bytes, whole<std::int64_t>);
    return sum;
}

int frame_number(const Json& json) {
    const int number = whole<int>(json);
    if (number < 1 || number > Scenario::most_frames) reject("a frame from 1 to 1,000,000", json);
    return number;
}

/// One number, or a list that repeats.
std::vector<float> frame_times(const Json& json) {
    const auto seconds = [](const Json& item) {
        const float dt = number(item);
        if (!std::isfinite(dt) || dt <= 0.0f) reject("a number of seconds above 0", item);
        return dt;
    };
    return json.is_array() && !json.empty() ? each(seconds)(json) : std::vector{seconds(json)};
}

float time_scale(const Json& json) {
    const float scale = number(json);
    if (std::isnan(scale) || scale < 0.0f || scale > 100.0f) reject("a number from 0 to 100", json);
    return scale;
}

std::map<std::string, std::string> settings(const Json& json) {
    if (!json.is_object()) reject("an object", json);
    std::map<std::string, std::string> all;
    for (const auto& [name, value] : json.items())
        all[name] = value.is_number() || value.is_boolean() ? json_text(value) : text(value);
    return all;
}

std::map<std::string, std::vector<int>> presses(const Json& json) {
    if (!json.is_array()) reject("a list", json);
    std::map<std::string, std::vector<int>> all;
    for (const Json& press : json) {
        std::string key;
        read(press, "key", key, text);
        read(press, "frames", all[key], each(frame_number));
    }
    return all;
}

Scenario::Call call(const Json& json) {
    Scenario::Call result;
    read(json, "method", result.method, text);
    read(json, "frame", result.frame, frame_number);
    return result;
}

Scenario::SavedValues saved_values(const Json& json) {
    std::string place;
    std::vector<std::string> names;
    read(json, "place", place, text);
    read(json, "set", names, each(text));
    return {place, {names.begin(), names.end()}};
}

void update_facts(CppMemory& memory, const Json& json) {
    read(json, "leaked", memory.leaked, tally);
    read(json, "elided", memory.elisions, each(elision));
}

void update_facts(ScriptRun& script, const Json& json) {
    read(json, "fallback", script.fallback, text);
    read(json, "unmeasured", script.unmeasured, text);
    read(json, "allocating_calls", script.allocating_calls, each(allocating_calls));
}

void update_facts(ProgramRun& program, const Json& json) {
    update_facts(static_cast<CppMemory&>(program), json);
    read(json, "exit_status", program.exit_status, whole<int>);
    read(json, "later_output", program.later_output, each(text));
    read(json, "remarks", program.remarks, each(text));
    read(json, "mistakes", program.mistakes, each(mistake_from_json));
}

} // namespace

Json parse_json(std::string_view text) {
    return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

Value value_from_json(const Json& json) {
    if (json.is_null()) return {};
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number_integer()) return json.get<std::int64_t>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return text(json);
    if (json.is_array()) return each(number)(json);
    if (json.contains("remark")) return Remark{text(json["remark"])};
    if (json.contains("type")) {
        Reference reference{text(json["type"])};
        read(json, "same_as", reference.same_as, text);
        read(json, "lambda", reference.lambda, text);
        return reference;
    }
    reject(R"(a value, or an object with a "type")", json);
}

Layout layout_from_json(const Json& json) {
    Layout layout;
    read(json, "coroutine", layout.coroutine, text);
    read(json, "size", layout.size, whole<std::size_t>);
    read(json, "members", layout.members, each(layout_member));
    return layout;
}

Step step_from_json(const Json& json) {
    Step step;
    read(json, "id", step.id, whole<int>);
    read(json, "coroutine", step.coroutine, text);
    read(json, "phase", step.phase, word<Phase>);
    read(json, "result", step.result, word<StepResult>);
    read(json, "line", step.line, whole<int>);
    read(json, "point", step.point, whole<int>);
    read(json, "yielded", step.yielded, text);
    read(json, "wait", step.wait, word<WaitKind>);
    read(json, "seconds", step.seconds, number);
    read(json, "awaited", step.awaited, whole<int>);
    read(json, "state", step.state, whole<int>);
    read(json, "current", step.current, value_from_json);
    read(json, "fields", step.fields, fields);
    return step;
}

void update_event(Event& event, const Json& json) {
    if (json.contains("call")) {
        std::string name;
        read(json, "call", name, text);
        event.kind = from_word<EventKind>(name).value_or(EventKind::other);
        if (event.kind == EventKind::other) event.other_call = std::move(name);
    }
    read(json, "id", event.id, whole<int>);
    read(json, "coroutine", event.coroutine, text);
    read(json, "line", event.line, whole<int>);
    read(json, "file", event.file, text);
    read(json, "depth", event.depth, whole<int>);
    read(json, "thread", event.thread, whole<int>);
    read(json, "of", event.owner, text);
    read(json, "by", event.by, text);
    read(json, "by_line", event.by_line, whole<int>);
    read(json, "by_file", event.by_file, text);
    read(json, "result", event.result, word<CallResult>);
    read(json, "transfer", event.transfer, whole<int>);
    read(json, "bytes", event.bytes, whole<std::size_t>);
    read(json, "exception", event.exception, text);
    read(json, "state", event.state, whole<int>);
    read(json, "current", event.current, value_from_json);
    read(json, "fields", event.fields, fields);
}

Mistake mistake_from_json(const Json& json) {
    Mistake mistake;
    read(json, "line", mistake.line, whole<int>);
    read(json, "file", mistake.file, text);
    read(json, "text", mistake.text, text);
    return mistake;
}

Frame frame_from_json(const Json& json, const Scene& before) {
    Frame frame;
    read(json, "frame", frame.number, whole<int>);
    read(json, "time", frame.time, number);
    read(json, "running", frame.running, truth);
    read(json, "steps", frame.steps, each(step_from_json));
    read(json, "events", frame.events, each(event));
    read(json, "printed", frame.printed, each(printed));
    read(json, "stopped", frame.stopped, each(whole<int>));
    read(json, "scene", frame.scene,
         [&](const Json& scene) { return scene_from_json(scene, before); });
    read(json, "time_scale", frame.scene.time_scale, number);
    read(json, "script_at_start", frame.script_at_start, fields);
    read(json, "script", frame.script, fields);
    read(json, "state_at_start", frame.state_at_start, each(state_change));
    read(json, "state", frame.state, each(state_change));
    read(json, "log", frame.log, each(log_entry));
    read(json, "allocations", frame.allocations, each(allocation));
    read(json, "frees", frame.frees, whole<std::int64_t>);
    for (const Allocation& entry : frame.allocations) {
        if (entry.step && *entry.step >= frame.steps.size()) {
            throw Trouble{"allocations: there is no step {} in this frame", *entry.step};
        }
    }
    return frame;
}

Scenario scenario_from_json(const Json& json) {
    Scenario scenario;
    read(json, "frames", scenario.frame_limit, frame_number);
    read(json, "wait_limit", scenario.wait_limit, frame_number);
    read(json, "dt", scenario.dt, frame_times);
    read(json, "time_scale", scenario.time_scale, time_scale);
    read(json, "stop_at", scenario.stop_at, frame_number);
    read(json, "seed", scenario.seed, whole<std::uint64_t>);
    read(json, "set", scenario.parameters, settings);
    read(json, "press", scenario.presses, presses);
    read(json, "call", scenario.calls, each(call));
    read(json, "follow_update", scenario.follows_update, truth);
    read(json, "from", scenario.from, saved_values);
    return scenario;
}

Identity identity_from_json(const Json& json) {
    Identity identity{.records_log_levels = false};
    read(json, "name", identity.name, text);
    read(json, "style", identity.style, word<Style>);
    read(json, "source", identity.source.path, text);
    read(json, "log_levels", identity.records_log_levels, truth);
    return identity;
}

LeftOut left_out_from_json(const Json& json) {
    LeftOut left_out;
    read(json, "text", left_out.text, text);
    read(json, "aspect", left_out.aspect, word<Aspect>);
    return left_out;
}

void update_ending(Ending& ending, const Json& json) {
    std::vector<std::string> notices;
    std::vector<LeftOut> left_out;
    read(json, "outcome", ending.outcome, word<Outcome>);
    read(json, "cause", ending.cause, text);
    read(json, "built_with", ending.built_with, text);
    read(json, "notices", notices, each(text));
    read(json, "left_out", left_out, each(left_out_from_json));
    read(json, "not_reached", ending.not_reached, each(unreached));
    read(json, "layouts", ending.layouts, each(layout_from_json));
    std::visit([&](auto& facts) { update_facts(facts, json); }, ending.kind);
    for (std::string& notice : notices) ending.notices.push_back({std::move(notice)});
    ending.left_out.insert(ending.left_out.end(), left_out.begin(), left_out.end());
}

} // namespace tracecmp::trace
