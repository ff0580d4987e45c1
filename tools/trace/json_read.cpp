#include <cmath>

#include "tools/trace/json_keys.hpp"

namespace tracecmp::trace {
namespace {

/// For the items of a list that each need `parse`.
auto each(auto parse) {
    return [parse](const Json& json) {
        if (!json.is_array()) reject("a list", json);
        return mapped(json, parse);
    };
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
        all[name] =
            value.is_number() || value.is_boolean() ? json_text(value) : loaded<std::string>(value);
    return all;
}

std::map<std::string, std::vector<int>> presses(const Json& json) {
    if (!json.is_array()) reject("a list", json);
    std::map<std::string, std::vector<int>> all;
    for (const Json& press : json) {
        std::string key;
        load_key(press, "key", key);
        load_key(press, "frames", all[key], each(frame_number));
    }
    return all;
}

Scenario::Call call(const Json& json) {
    Scenario::Call result;
    load_key(json, "method", result.method);
    load_key(json, "frame", result.frame, frame_number);
    return result;
}

Scenario::SavedValues saved_values(const Json& json) {
    std::string place;
    std::vector<std::string> names;
    load_key(json, "place", place);
    load_key(json, "set", names);
    return {place, {names.begin(), names.end()}};
}

void update_facts(CppMemory& memory, const Json& json) {
    load_key(json, "leaked", memory.leaked);
    load_key(json, "elided", memory.elisions);
}

void update_facts(ScriptRun& script, const Json& json) {
    load_key(json, "fallback", script.fallback);
    load_key(json, "unmeasured", script.unmeasured);
    load_key(json, "allocating_calls", script.allocating_calls);
    load_key(json, "mistakes", script.mistakes);
    load_key(json, "rules_met", script.rules_met);
    load_key(json, "reached_suspension", script.reached_suspension);
    script.records_allocating_calls |= json.contains("allocating_calls");
}

void update_facts(ProgramRun& program, const Json& json) {
    update_facts(static_cast<CppMemory&>(program), json);
    load_key(json, "exit_status", program.exit_status);
    load_key(json, "later_output", program.later_output);
    load_key(json, "remarks", program.remarks);
    load_key(json, "mistakes", program.mistakes);
}

} // namespace

Json parse_json(std::string_view text) {
    return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

void load(const Json& json, bool& truth) {
    if (!json.is_boolean()) reject("true or false", json);
    json.get_to(truth);
}

void load(const Json& json, std::string& text) {
    if (!json.is_string()) reject("a string", json);
    json.get_to(text);
}

void load(const Json& json, Value& value) {
    const auto read = [&]() -> Value {
        if (json.is_null()) return {};
        if (json.is_boolean()) return json.get<bool>();
        if (json.is_number_integer()) return json.get<std::int64_t>();
        if (json.is_number()) return json.get<double>();
        if (json.is_string()) return json.get<std::string>();
        if (json.is_array()) return loaded<std::vector<float>>(json);
        if (!json.value("remark", Json()).is_null()) return loaded<Remark>(json);
        if (!json.value("type", Json()).is_null()) return loaded<Reference>(json);
        reject(R"(a value, or an object with a "type")", json);
    };
    value = read();
}

void load(const Json& json, std::vector<Field>& fields) {
    if (!json.is_object()) reject("an object", json);
    fields.clear();
    for (const auto& [name, value] : json.items()) fields.push_back({name, loaded<Value>(value)});
}

void load(const Json& json, StateChange& change) {
    load_keys(json, change);
    if (!change.value && json.contains("value")) change.value = Value{}; // Here null is a value.
}

void load(const Json& json, LogEntry& entry) {
    json.is_string() ? load(json, entry.text) : load_keys(json, entry);
}

void load(const Json& json, Event& event) {
    if (json.contains("call")) {
        load_key(json, "call", event.other_call);
        event.kind = from_word<EventKind>(event.other_call).value_or(EventKind::other);
        if (event.kind != EventKind::other) event.other_call.clear();
    }
    load_keys(json, event);
}

/// Another engine may have roles of its own. Their bytes are drawn as unused.
void load(const Json& json, Role& role) {
    role = from_word<Role>(loaded<std::string>(json)).value_or(Role::padding);
}

Frame frame_from_json(const Json& json, const Scene& before) {
    Frame frame{.scene = {{}, before.objects, before.made}};
    load(json, frame);
    for (const Allocation& entry : frame.allocations) {
        if (entry.step && *entry.step >= frame.steps.size()) {
            throw Trouble{"allocations: there is no step {} in this frame", *entry.step};
        }
    }
    return frame;
}

Scenario scenario_from_json(const Json& json) {
    Scenario scenario;
    load_key(json, "frames", scenario.frame_limit, frame_number);
    load_key(json, "wait_limit", scenario.wait_limit, frame_number);
    load_key(json, "dt", scenario.dt, frame_times);
    load_key(json, "time_scale", scenario.time_scale, time_scale);
    load_key(json, "stop_at", scenario.stop_at, frame_number);
    load_key(json, "seed", scenario.seed);
    load_key(json, "set", scenario.parameters, settings);
    load_key(json, "press", scenario.presses, presses);
    load_key(json, "call", scenario.calls, each(call));
    load_key(json, "follow_update", scenario.follows_update);
    load_key(json, "from", scenario.from, saved_values);
    return scenario;
}

Identity identity_from_json(const Json& json) {
    Identity identity{.records_log_levels = false};
    load_key(json, "name", identity.name);
    load_key(json, "style", identity.style);
    load_key(json, "source", identity.source.path);
    load_key(json, "log_levels", identity.records_log_levels);
    return identity;
}

void update_ending(Ending& ending, const Json& json) {
    std::vector<std::string> notices;
    std::vector<LeftOut> left_out;
    load_key(json, "outcome", ending.outcome);
    load_key(json, "cause", ending.cause);
    load_key(json, "built_with", ending.built_with);
    load_key(json, "notices", notices);
    load_key(json, "left_out", left_out);
    load_key(json, "not_reached", ending.not_reached);
    load_key(json, "layouts", ending.layouts);
    std::visit([&](auto& facts) { update_facts(facts, json); }, ending.kind);
    for (std::string& notice : notices) ending.notices.push_back({std::move(notice)});
    append(ending.left_out, left_out);
}

} // namespace tracecmp::trace
