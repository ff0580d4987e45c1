// Writes what a run produced: its values, events and frames.
#include <charconv>
#include <cmath>

#include "tools/trace/components.hpp"
#include "tools/trace/json_keys.hpp"

namespace tracecmp::trace {

Json json_of(float number) {
    std::string text = exact_text(number);
    if (!std::isfinite(number)) return text;
    // Widened as it is, 0.2f would print as 0.20000000298023224.
    double shortest = 0.0;
    std::from_chars(text.data(), text.data() + text.size(), shortest);
    return same_float(static_cast<float>(shortest), number) ? shortest : double{number};
}

Json json_of(const Value& value) {
    const auto of_held = []<class T>(const T& held) -> Json {
        if constexpr (Is<T, std::monostate>)
            return nullptr;
        else
            return json_of(held);
    };
    return std::visit(of_held, value);
}

Json json_of(const std::vector<Field>& fields) {
    Json json = Json::object();
    for (const Field& field : fields) json[field.name] = json_of(field.value);
    return json;
}

Json json_of(const Step& step) {
    Json json = with_keys({}, step);
    if (step.result != StepResult::suspended) json["yielded"] = nullptr;
    return json;
}

Json json_of(const Event& event) { return with_keys({{"call", call_of(event)}}, event); }

Json json_of(const ObjectState& object) {
    const auto floats = [](const auto& value) { return json_of(components(value)); };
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

Json json_of(const Scene& scene) {
    Json json = json_of(static_cast<const ObjectState&>(scene));
    for (const std::string& name : scene.objects.names())
        json["objects"][name] = json_of(scene.object_named(name));
    if (!scene.made.empty()) json["made"] = scene.made.names();
    return json;
}

Json frame_to_json(const Frame& frame) {
    Json json = json_of(frame);
    if (frame.unrecorded.has(Aspect::log_phases) && json.contains("log")) {
        for (Json& entry : json["log"]) entry.erase("phase");
    }
    return json;
}

Json scenario_to_json(const Scenario& scenario) {
    Json json;
    json["frames"] = scenario.frame_limit;
    if (scenario.wait_limit != 0) json["wait_limit"] = scenario.wait_limit;
    json["dt"] = json_of(scenario.dt);
    json["time_scale"] = json_of(scenario.time_scale);
    json["stop_at"] = json_of(scenario.stop_at);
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
    return {{"outcome", word_for(ending.outcome)},
            {"cause", ending.cause},
            {"notices", ending.main_notices()},
            {"left_out", json_of(ending.left_out)},
            {"leaked", json_of(ending.cpp_memory().leaked)},
            {"layouts", json_of(ending.layouts)}};
}

std::string json_text(const Json& json) {
    return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

} // namespace tracecmp::trace
