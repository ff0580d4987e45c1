#include <functional>
#include <set>

#include "tools/trace/difference.hpp"
#include "tools/trace/json_shapes.hpp"

namespace tracecmp::trace {
namespace {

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
    load_key(json, "position", object.transform.position, three_numbers);
    load_key(json, "rotation", object.transform.rotation, four_numbers<engine::Quaternion>);
    load_key(json, "scale", object.transform.scale, three_numbers);
    load_key(json, "color", object.color, four_numbers<engine::Color>);
    load_key(json, "text", object.text);
    load_key(json, "parent", object.parent);
    return object;
}

/// `map` has all the `names`, and perhaps more.
auto with_only(auto map, const std::set<std::string>& names) {
    if (map.size() == names.size()) return map;
    for (const std::string& name : map.names()) {
        if (!names.contains(name)) map.erase(name);
    }
    return map;
}

/// What is as it was is left alone, and so stays shared with the frame before.
SharedMap<ObjectState> with_all_objects(SharedMap<ObjectState> objects, const Json& json) {
    if (!json.is_object()) reject("an object", json);
    std::set<std::string> listed;
    for (const auto& [name, item] : json.items()) {
        const ObjectState object = object_state(item);
        const ObjectState* old = objects.find(name);
        const bool is_as_it_was = old != nullptr && old->unrecorded == object.unrecorded &&
                                  differences(Scene{*old}, Scene{object}).empty();
        if (!is_as_it_was) objects[name] = object;
        listed.insert(name);
    }
    return with_only(std::move(objects), listed);
}

SharedMap<std::monostate> with_all_made(SharedMap<std::monostate> made, const Json& json) {
    const auto list = loaded<std::vector<std::string>>(json);
    const std::set<std::string> listed{list.begin(), list.end()};
    for (const std::string& name : listed) {
        if (!made.contains(name)) made[name] = {};
    }
    return with_only(std::move(made), listed);
}

Scene with_changed_objects(Scene scene, const Json& json) {
    if (!json.is_object()) reject("an object", json);
    for (const auto& [name, item] : json.items()) {
        bool is_made = false;
        if (item.is_null()) {
            scene.objects.erase(name);
        } else {
            scene.objects[name] = object_state(item);
            load_key(item, "made", is_made);
        }
        if (!is_made) scene.made.erase(name);
        if (is_made && !scene.made.contains(name)) scene.made[name] = {};
    }
    return scene;
}

} // namespace

void load(const Json& json, Scene& scene) {
    const Scene before = std::exchange(scene, {object_state(json), {}, {}, scene.time_scale});
    load_key(json, "objects", scene.objects, std::bind_front(with_all_objects, before.objects));
    load_key(json, "made", scene.made, std::bind_front(with_all_made, before.made));
    load_key(json, "changed_objects", scene,
             std::bind_front(with_changed_objects, Scene{object_state(json), before.objects,
                                                         before.made, before.time_scale}));
}

} // namespace tracecmp::trace
