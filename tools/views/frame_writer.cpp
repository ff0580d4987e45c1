#include "tools/views/frame_writer.hpp"

#include <ranges>

#include <nlohmann/json.hpp>

#include "tools/trace/json.hpp"

namespace tracecmp::views {
namespace {

/// Nothing if there are no items.
std::string key_with_items(std::string_view key, std::string_view brackets,
                           const std::map<std::string, std::string>& items) {
    if (items.empty()) return {};
    std::string text = fmt::format(R"(,"{}":{})", key, brackets.front());
    for (const std::string& item : items | std::views::values) text.append(item).push_back(',');
    text.back() = brackets.back();
    return text;
}

} // namespace

std::string FrameWriter::text_of(const trace::Frame& frame) {
    // The frame is written without its other objects, and their text then goes before the scene's
    // closing brace. As JSON values, they would be built anew in every frame.
    trace::Frame bare = frame;
    bare.scene.objects = {};
    bare.scene.made = {};
    const trace::Json json = frame_to_json(bare);

    std::string text;
    for (const auto& [key, value] : json.items()) {
        std::string part = trace::json_text(value);
        if (key == "scene") {
            std::string objects =
                list_ == ListObjects::all ? all_objects(frame.scene) : changed_objects(frame.scene);
            if (value.empty()) objects.erase(0, 1);
            part.insert(part.size() - 1, objects);
        }
        text.append(text.empty() ? "{\"" : ",\"").append(key).append("\":").append(part);
    }
    before_ = frame.scene;
    return text + '}';
}

std::string FrameWriter::all_objects(const trace::Scene& scene) {
    for (const std::string& name : scene.changed_since(before_)) {
        objects_.erase(name);
        made_.erase(name);
        if (const trace::ObjectState* object = scene.objects.find(name))
            objects_[name] =
                trace::json_text(name) + ':' + trace::json_text(object_to_json(*object));
        if (scene.made.contains(name)) made_[name] = trace::json_text(name);
    }
    return key_with_items("objects", "{}", objects_) + key_with_items("made", "[]", made_);
}

std::string FrameWriter::changed_objects(const trace::Scene& scene) const {
    if (scene.objects.empty()) return {};
    trace::Json changes = trace::Json::object();
    for (const std::string& name : scene.changed_since(before_)) {
        const trace::ObjectState* object = scene.objects.find(name);
        changes[name] = object != nullptr ? object_to_json(*object) : trace::Json();
        if (object != nullptr && scene.made.contains(name)) changes[name]["made"] = true;
    }
    return R"(,"changed_objects":)" + trace::json_text(changes);
}

} // namespace tracecmp::views
