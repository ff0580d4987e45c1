#include "tools/prove/mirror/reference.hpp"

#include <nlohmann/json.hpp>

#include "tools/subjects/csharp_subject.hpp"

namespace tracecmp::prove {
namespace {

using trace::Json;

Action action_from_json(const Json& json) {
    Action action{.call = json.at("call"),
                  .machine = trace::step_from_json(json),
                  .scene = trace::scene_from_json(json.at("scene")),
                  .log = json.at("log")};
    if (json.at("returned").is_boolean()) action.returned = json.at("returned").get<bool>();
    if (json.at("threw").is_string()) action.threw = json.at("threw");
    return action;
}

Probe probe_from_json(const Json& json) {
    Probe probe{.type = json.at("type"), .moves = json.at("moves")};
    for (const Json& action : json.at("actions")) probe.actions.push_back(action_from_json(action));
    return probe;
}

} // namespace

Reference ask_roslyn(const catalog::Effect& effect, const trace::Scenario& scenario,
                     csharp::Runtime runtime, const std::set<std::string>& types_to_measure) {
    Json request = subjects::effect_request("trace", effect, scenario, runtime);
    request["measure"] = types_to_measure;
    request["probe"] = true;

    Reference reference;
    trace::Scene scene;
    for (const Json& reply : csharp::ask_host(runtime, request)) {
        if (reply.contains("frame")) {
            reference.frames.push_back(trace::frame_from_json(reply, scene));
            scene = reference.frames.back().scene;
        }
        if (!reply.contains("probes")) continue;
        for (const Json& probe : reply.at("probes"))
            reference.probes.push_back(probe_from_json(probe));
        const Json sizes = reply.value("sizes", Json::object());
        for (const auto& [type, size] : sizes.items()) {
            if (size.is_number()) reference.sizes[type] = size.get<std::size_t>();
        }
    }
    return reference;
}

} // namespace tracecmp::prove
