#include <algorithm>
#include <functional>
#include <set>

#include "tools/trace/components.hpp"
#include "tools/trace/json_shapes.hpp"

namespace tracecmp::trace {
namespace {

using namespace shapes;

engine::Vector3 three_numbers(const Json& json) {
    if (!json.is_array() || json.size() != 3) reject("a list of 3 numbers", json);
    return {number(json[0]), number(json[1]), number(json[2])};
}

template <class T> T four_numbers(const Json& json) {
    if (!json.is_array() || json.size() != 4) reject("a list of 4 numbers", json);
    return {number(json[0]), number(json[1]), number(json[2]), number(json[3])};
}

ObjectState object_state(const Json& json) {
    ObjectState object;
    read(json, "position", object.transform.position, three_numbers);
    read(json, "rotation", object.transform.rotation, four_numbers<engine::Quaternion>);
    read(json, "scale", object.transform.scale, three_numbers);
    read(json, "color", object.color, four_numbers<engine::Color>);
    read(json, "text", object.text, text);
    read(json, "parent", object.parent, text);
    return object;
}

/// By the bits of its numbers.
bool same_state(const ObjectState& a, const ObjectState& b) {
    const auto same = [](const auto& one, const auto& other) {
        return std::ranges::equal(components(one), components(other), same_float);
    };
    return same(a.transform.position, b.transform.position) &&
           same(a.transform.rotation, b.transform.rotation) &&
           same(a.transform.scale, b.transform.scale) && same(a.color, b.color) &&
           a.text == b.text && a.parent == b.parent && a.unrecorded == b.unrecorded;
}

/// What is as it was is left alone, and so stays shared with the frame before.
SharedMap<ObjectState> with_all_objects(SharedMap<ObjectState> objects, const Json& json) {
    if (!json.is_object()) reject("an object", json);
    std::set<std::string> listed;
    for (const auto& [name, item] : json.items()) {
        const ObjectState object = object_state(item);
        const ObjectState* old = objects.find(name);
        if (old == nullptr || !same_state(*old, object)) objects[name] = object;
        listed.insert(name);
    }
    if (objects.size() == listed.size()) return objects;
    for (const std::string& name : objects.names()) {
        if (!listed.contains(name)) objects.erase(name);
    }
    return objects;
}

SharedMap<std::monostate> with_all_made(SharedMap<std::monostate> made, const Json& json) {
    const std::vector<std::string> list = each(text)(json);
    const std::set<std::string> listed{list.begin(), list.end()};
    for (const std::string& name : listed) {
        if (!made.contains(name)) made[name] = {};
    }
    if (made.size() == listed.size()) return made;
    for (const std::string& name : made.names()) {
        if (!listed.contains(name)) made.erase(name);
    }
    return made;
}

Scene with_changed_objects(Scene scene, const Json& json) {
    if (!json.is_object()) reject("an object", json);
    for (const auto& [name, item] : json.items()) {
        bool is_made = false;
        if (item.is_null()) {
            scene.objects.erase(name);
        } else {
            scene.objects[name] = object_state(item);
            read(item, "made", is_made, truth);
        }
        if (!is_made) scene.made.erase(name);
        if (is_made && !scene.made.contains(name)) scene.made[name] = {};
    }
    return scene;
}

} // namespace

Scene scene_from_json(const Json& json, const Scene& before) {
    Scene scene{object_state(json)};
    read(json, "objects", scene.objects, std::bind_front(with_all_objects, before.objects));
    read(json, "made", scene.made, std::bind_front(with_all_made, before.made));
    read(json, "changed_objects", scene,
         std::bind_front(with_changed_objects,
                         Scene{object_state(json), before.objects, before.made}));
    return scene;
}

} // namespace tracecmp::trace
