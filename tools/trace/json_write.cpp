// Writes what a run produced: its values, events and frames.
#include <charconv>
#include <cmath>

#include <nlohmann/json.hpp>

#include "tools/trace/components.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/json_list.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::trace {
namespace {

Json floats(const auto& value) { return list_of(components(value), float_to_json); }

struct AsJson {
    Json operator()(std::monostate /*null*/) const { return nullptr; }
    Json operator()(float number) const { return float_to_json(number); }
    Json operator()(const std::vector<float>& list) const { return list_of(list, float_to_json); }
    Json operator()(const Reference& reference) const {
        Json json{{"type", reference.type}};
        if (!reference.same_as.empty()) json["same_as"] = reference.same_as;
        if (!reference.lambda.empty()) json["lambda"] = reference.lambda;
        return json;
    }
    Json operator()(const Remark& remark) const { return {{"remark", remark.text}}; }
    Json operator()(const auto& plain) const { return plain; }
};

Json fields_to_json(const std::vector<Field>& fields) {
    Json json = Json::object();
    for (const Field& field : fields) json[field.name] = value_to_json(field.value);
    return json;
}

Json state_change_to_json(const StateChange& change) {
    Json json{{"path", change.path}};
    if (change.value) json["value"] = value_to_json(*change.value);
    return json;
}

Json step_to_json(const Step& step) {
    const bool suspended = step.result == StepResult::suspended;
    Json json;
    json["id"] = step.id;
    json["coroutine"] = step.coroutine;
    json["phase"] = word_for(step.phase);
    json["result"] = word_for(step.result);
    json["state"] = step.state ? Json(*step.state) : Json();
    json["yielded"] = suspended ? Json(step.yielded) : Json();
    if (suspended) json["wait"] = word_for(step.wait);
    if (step.wait == WaitKind::seconds) json["seconds"] = float_to_json(step.seconds);
    if (step.awaited != 0) json["awaited"] = step.awaited;
    if (step.point != 0) json["point"] = step.point;
    if (step.line != 0) json["line"] = step.line;
    if (step.state) json["current"] = value_to_json(step.current);
    json["fields"] = fields_to_json(step.fields);
    return json;
}

Json scene_to_json(const Scene& scene) {
    Json json = object_to_json(scene);
    for (const std::string& name : scene.objects.names())
        json["objects"][name] = object_to_json(scene.object_named(name));
    if (!scene.made.empty()) json["made"] = scene.made.names();
    return json;
}

Json log_entry_to_json(const LogEntry& entry) {
    Json json{{"phase", word_for(entry.phase)}, {"text", entry.text}};
    if (entry.level != LogLevel::plain) json["level"] = word_for(entry.level);
    if (!entry.exception.empty()) json["exception"] = entry.exception;
    return json;
}

Json printed_to_json(const Printed& printed) {
    Json json{{"after", printed.after}, {"text", printed.text}};
    if (printed.is_error) json["stderr"] = true;
    return json;
}

Json allocation_to_json(const Allocation& allocation) {
    Json json{{"cause", allocation.cause}, {"bytes", allocation.bytes}};
    if (!allocation.csharp_type.empty()) json["type"] = allocation.csharp_type;
    if (allocation.step) json["step"] = *allocation.step;
    if (!allocation.callback.empty()) json["callback"] = allocation.callback;
    if (allocation.count != 1) json["count"] = allocation.count;
    if (!allocation.kind.empty()) json["kind"] = allocation.kind;
    if (!allocation.use.empty()) json["for"] = allocation.use;
    if (allocation.line != 0) {
        json["path"] = allocation.path;
        json["line"] = allocation.line;
        json["method"] = allocation.method;
    }
    if (allocation.is_modelled) json["modelled"] = true;
    return json;
}

/// So that a trace from another engine, saved again, claims no more than it did.
void erase_unrecorded(Aspects unrecorded, Json& frame) {
    if (unrecorded.has(Aspect::log_phases)) {
        for (Json& entry : frame["log"]) entry.erase("phase");
    }
    if (unrecorded.has(Aspect::log)) frame.erase("log");
    if (unrecorded.has(Aspect::lifetime)) frame.erase("running");
    if (unrecorded.has(Aspect::allocations)) {
        frame.erase("allocations");
        frame.erase("frees");
    }
}

} // namespace

Json float_to_json(float number) {
    std::string text = exact_text(number);
    if (!std::isfinite(number)) return text;
    // Widened as it is, 0.2f would print as 0.20000000298023224.
    double shortest = 0.0;
    std::from_chars(text.data(), text.data() + text.size(), shortest);
    return same_float(static_cast<float>(shortest), number) ? shortest : double{number};
}

Json value_to_json(const Value& value) { return std::visit(AsJson{}, value); }

Json event_to_json(const Event& event) {
    Json json;
    const auto unless_default = [&]<class T>(const char* key, const T& value) {
        if (value != T{}) json[key] = value;
    };
    json["call"] = call_of(event);
    json["id"] = event.id;
    json["coroutine"] = event.coroutine;
    json["line"] = event.line;
    unless_default("file", event.file);
    json["depth"] = event.depth;
    json["thread"] = event.thread;
    unless_default("of", event.owner);
    unless_default("by", event.by);
    unless_default("by_line", event.by_line);
    unless_default("by_file", event.by_file);
    if (event.result != CallResult::none) json["result"] = word_for(event.result);
    unless_default("transfer", event.transfer);
    unless_default("bytes", event.bytes);
    unless_default("exception", event.exception);
    if (event.state) {
        json["state"] = *event.state;
        json["current"] = value_to_json(event.current);
    }
    if (!event.fields.empty()) json["fields"] = fields_to_json(event.fields);
    return json;
}

Json left_out_to_json(const LeftOut& left_out) {
    return {{"text", left_out.text},
            {"aspect", left_out.aspect ? Json(word_for(*left_out.aspect)) : Json()}};
}

Json mistake_to_json(const Mistake& mistake) {
    Json json{{"line", mistake.line}, {"text", mistake.text}};
    if (!mistake.file.empty()) json["file"] = mistake.file;
    return json;
}

Json object_to_json(const ObjectState& object) {
    Json json;
    json["position"] = floats(object.transform.position);
    json["rotation"] = floats(object.transform.rotation);
    json["euler"] = floats(object.transform.rotation.rounded_euler_angles());
    json["scale"] = floats(object.transform.scale);
    json["color"] = floats(object.color);
    json["text"] = object.text;
    if (object.parent) json["parent"] = *object.parent;
    for (const std::string_view key : words<Aspect>) {
        if (object.unrecorded.has(from_word<Aspect>(key).value())) json.erase(key);
    }
    if (object.unrecorded.has(Aspect::rotation)) json.erase("euler");
    return json;
}

Json frame_to_json(const Frame& frame) {
    Json json;
    json["frame"] = frame.number;
    json["time"] = float_to_json(frame.time);
    if (!frame.scene.unrecorded.has(Aspect::time_scale))
        json["time_scale"] = float_to_json(frame.scene.time_scale);
    json["running"] = frame.running;
    json["steps"] = list_of(frame.steps, step_to_json);
    if (!frame.events.empty()) json["events"] = list_of(frame.events, event_to_json);
    if (!frame.printed.empty()) json["printed"] = list_of(frame.printed, printed_to_json);
    if (!frame.stopped.empty()) json["stopped"] = frame.stopped;
    json["scene"] = scene_to_json(frame.scene);
    if (!frame.script_at_start.empty())
        json["script_at_start"] = fields_to_json(frame.script_at_start);
    if (!frame.script.empty()) json["script"] = fields_to_json(frame.script);
    if (!frame.state_at_start.empty())
        json["state_at_start"] = list_of(frame.state_at_start, state_change_to_json);
    if (!frame.state.empty()) json["state"] = list_of(frame.state, state_change_to_json);
    json["log"] = list_of(frame.log, log_entry_to_json);
    json["allocations"] = list_of(frame.allocations, allocation_to_json);
    json["frees"] = frame.frees;
    erase_unrecorded(frame.unrecorded, json);
    return json;
}

Json layout_to_json(const Layout& layout) {
    const auto member_to_json = [](const Layout::Member& member) {
        return Json{{"name", member.name},
                    {"type", member.type},
                    {"offset", member.offset},
                    {"size", member.size},
                    {"role", member.role}};
    };
    return {{"coroutine", layout.coroutine},
            {"size", layout.size},
            {"members", list_of(layout.members, member_to_json)}};
}

Json scenario_to_json(const Scenario& scenario) {
    Json json;
    json["frames"] = scenario.frame_limit;
    if (scenario.wait_limit != 0) json["wait_limit"] = scenario.wait_limit;
    json["dt"] = list_of(scenario.dt, float_to_json);
    json["time_scale"] = float_to_json(scenario.time_scale);
    json["stop_at"] = scenario.stop_at ? Json(*scenario.stop_at) : Json();
    json["seed"] = scenario.seed;
    json["set"] = scenario.parameters;
    for (const auto& [key, frames] : scenario.presses)
        json["press"].push_back({{"key", key}, {"frames", frames}});
    for (const auto& [method, frame] : scenario.calls)
        json["call"].push_back({{"method", method}, {"frame", frame}});
    if (scenario.follows_update) json["follow_update"] = true;
    if (!scenario.from.place.empty())
        json["from"] = {{"place", scenario.from.place}, {"set", scenario.from.names}};
    return json;
}

Json ending_to_json(const Ending& ending) {
    const Tally leaked = ending.cpp_memory().leaked;
    return {{"outcome", word_for(ending.outcome)},
            {"cause", ending.cause},
            {"notices", ending.main_notices()},
            {"left_out", list_of(ending.left_out, left_out_to_json)},
            {"leaked", {{"count", leaked.count}, {"bytes", leaked.bytes}}},
            {"layouts", list_of(ending.layouts, layout_to_json)}};
}

std::string json_text(const Json& json) {
    return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

} // namespace tracecmp::trace
