#include <limits>
#include <ranges>

#include "tools/support/mapped.hpp"
#include "tools/support/numbers.hpp"
#include "tools/views/frame_rows.hpp"

namespace tracecmp::views {
namespace {

/// What is not a number equals nothing in a scene, so the table shows the value as a change.
std::vector<float> numbers_in(std::string_view text) {
    return mapped(std::views::split(text, ','), [](const auto& item) {
        return parse_float(std::string_view{item})
            .value_or(std::numeric_limits<float>::quiet_NaN());
    });
}

void set_part(trace::ObjectState& object, std::string_view part, const std::string& text) {
    if (part == "text") object.text = text;
    const std::vector<float> n = numbers_in(text);
    if (n.size() < 3) return;
    if (part == "position" || part == "localPosition")
        object.transform.position = {n[0], n[1], n[2]};
    if (part == "scale" || part == "localScale") object.transform.scale = {n[0], n[1], n[2]};
    if (part == "color") object.color = {n[0], n[1], n[2], n.size() > 3 ? n[3] : 1.0f};
    if (part == "rotation" || part == "localRotation" || part == "eulerAngles")
        object.transform.rotation = engine::Quaternion::euler(n[0], n[1], n[2]);
}

} // namespace

trace::Scene starting_scene(const trace::Scenario& scenario) {
    trace::Scene scene;
    scene.time_scale = scenario.time_scale;
    for (const auto& [path, text] : scenario.parameters) {
        // A saved value is of a field, and never places an object.
        if (!path.contains('.') || scenario.from.names.contains(path)) continue;
        const std::string rest = path.substr(path.starts_with("objects.") ? path.find('.') + 1 : 0);
        const std::string name = rest.substr(0, rest.find('.'));
        set_part(name == "transform" ? scene : scene.objects[name],
                 path.substr(path.rfind('.') + 1), text);
    }
    return scene;
}

} // namespace tracecmp::views
