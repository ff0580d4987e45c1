#include "tools/project/scene_settings.hpp"

#include <algorithm>
#include <ranges>

#include "coroutines/engine/quaternion.hpp"
#include "tools/project/hierarchy.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

using engine::Quaternion;
using engine::Vector3;

constexpr std::size_t most_relatives = 1000;

float number_at(const Properties& saved, const std::string& path, float usual) {
    if (!saved.contains(path)) return usual;
    if (const auto number = parse_float(saved.at(path))) return *number;
    throw Trouble{"its {} is not a number", path};
}

Vector3 vector_at(const Properties& saved, const std::string& path, Vector3 usual) {
    return {number_at(saved, path + ".x", usual.x), number_at(saved, path + ".y", usual.y),
            number_at(saved, path + ".z", usual.z)};
}

Vector3 rotated(Quaternion by, Vector3 point) {
    const Quaternion result =
        by * Quaternion{point.x, point.y, point.z, 0} * Quaternion{-by.x, -by.y, -by.z, by.w};
    return {result.x, result.y, result.z};
}

// Adding 0 turns the -0 that Unity often saves into 0, which a trace would tell from it.
std::string setting_text(Vector3 v) { return fmt::format("{},{},{}", v.x + 0, v.y + 0, v.z + 0); }
std::string setting_text(Quaternion q) {
    return fmt::format("{},{},{},{}", q.x + 0, q.y + 0, q.z + 0, q.w + 0);
}

/// Relative to the parent.
struct Pose {
    Vector3 position;
    Quaternion rotation = Quaternion::identity;
    Vector3 scale{1, 1, 1};

    static Pose of(const PlacedObject& transform) {
        const Properties saved = transform.properties();
        const Vector3 axis = vector_at(saved, "m_LocalRotation", {});
        // The stand-in has no layout, and takes a rectangle's anchored position for its local one.
        Pose pose{vector_at(saved, "m_AnchoredPosition", vector_at(saved, "m_LocalPosition", {})),
                  {axis.x, axis.y, axis.z, number_at(saved, "m_LocalRotation.w", 1)},
                  vector_at(saved, "m_LocalScale", {1, 1, 1})};
        // A canvas gets its scale from the screen, and Unity saves zeros in its place.
        if (saved.contains("m_SizeDelta.x") && setting_text(pose.scale) == "0,0,0" &&
            !transform.parent())
            pose.scale = Pose{}.scale;
        return pose;
    }

    [[nodiscard]] bool is_identity() const {
        return setting_text(position) == "0,0,0" && setting_text(rotation) == "0,0,0,1" &&
               setting_text(scale) == "1,1,1";
    }

    /// It keeps its own scale.
    [[nodiscard]] Pose moved_by(const Pose& parent) const {
        const Vector3 scaled{position.x * parent.scale.x, position.y * parent.scale.y,
                             position.z * parent.scale.z};
        return {parent.position + rotated(parent.rotation, scaled), parent.rotation * rotation,
                scale};
    }
};

/// Its settings begin with `name`.
Properties settings_of_object(const std::string& name, const Properties& game_object) {
    Properties values;
    if (property(game_object, "m_IsActive") == "0") values[name + ".activeSelf"] = "false";
    if (const std::string tag = property(game_object, "m_TagString");
        !tag.empty() && tag != "Untagged")
        values[name + ".tag"] = tag;
    if (const std::string layer = property(game_object, "m_Layer"); !layer.empty() && layer != "0")
        values[name + ".layer"] = layer;
    return values;
}

class SceneWriter {
public:
    SceneWriter(const PlacedObject& own, bool is_in_scene) : line_{own}, is_in_scene_{is_in_scene} {
        while (auto parent = line_.back().parent()) {
            if (line_.size() == most_relatives) throw Trouble{"its parents have no end"};
            line_.push_back(std::move(*parent));
        }
    }

    FieldSettings write(RelativesSeen seen) && {
        Pose world = Pose::of(line_.front());
        bool is_moved = false;
        for (const PlacedObject& parent : line_ | std::views::drop(1)) {
            const Pose pose = Pose::of(parent);
            is_moved |= !pose.is_identity();
            if (!pose.is_identity()) world = world.moved_by(pose);
            if (const Properties object = parent.game_object().properties();
                property(object, "m_IsActive") == "0") {
                settings_.remarks.push_back(fmt::format(
                    "its parent {} is saved inactive, and is taken to have been activated",
                    property(object, "m_Name")));
            }
        }
        add("transform.position", setting_text(world.position), "0,0,0");
        add("transform.rotation", setting_text(world.rotation), "0,0,0,1");
        add("transform.localScale", setting_text(world.scale), "1,1,1");
        add_rectangle("gameObject", line_.front());

        const bool takes_parents =
            seen.parents || (is_moved && (seen.local_space || seen.children));
        if (seen.parents && is_in_scene_) settings_.values["@family.whole"] = "true";
        if (takes_parents || seen.children) add_family(takes_parents, seen);
        return std::move(settings_);
    }

private:
    struct Relative {
        PlacedObject transform;
        std::optional<std::size_t> parent;
        bool has_all_children = false;
    };

    void add(const std::string& name, std::string text, std::string_view usual) {
        if (text != usual) settings_.values[name] = std::move(text);
    }

    void add_rectangle(const std::string& object, const PlacedObject& transform) {
        const Properties saved = transform.properties();
        for (const auto& [key, member] : {std::pair{"m_SizeDelta", "sizeDelta"},
                                          {"m_Pivot", "pivot"},
                                          {"m_AnchorMin", "anchorMin"},
                                          {"m_AnchorMax", "anchorMax"}}) {
            if (!saved.contains(fmt::format("{}.x", key))) continue;
            const Vector3 value = vector_at(saved, key, {});
            settings_.values[fmt::format("{}.RectTransform.{}", object, member)] =
                fmt::format("{},{}", value.x, value.y);
        }
    }

    /// From the ancestor at `top` in the line down to the object, each parent before its children.
    /// Those up to `widest` have all their descendants. Empty if they are too many.
    [[nodiscard]] std::vector<Relative> family(std::size_t top,
                                               std::optional<std::size_t> widest) const {
        std::vector<Relative> all{{line_[top]}};
        const std::size_t last_alone = widest.value_or(0);
        for (std::size_t i = top; i > last_alone; --i)
            all.push_back({line_[i - 1], all.size() - 1});
        for (std::size_t i = all.size() - 1; widest && i < all.size(); ++i) {
            all[i].has_all_children = !all[i].transform.is_from_model();
            for (PlacedObject& child : all[i].transform.children())
                all.push_back({std::move(child), i});
            if (all.size() > most_relatives) return {};
        }
        return all;
    }

    void add_family(bool takes_parents, RelativesSeen seen) {
        const std::size_t top = takes_parents ? line_.size() - 1 : 0;
        // Code that goes both up and down can come to any object under the root.
        std::vector<Relative> all;
        if (seen.children && seen.parents) all = family(top, top);
        const bool lacks_some = seen.children && seen.parents && all.empty();
        if (seen.children && all.empty()) all = family(top, 0);
        if (lacks_some || (seen.children && all.empty())) {
            settings_.remarks.push_back(fmt::format(
                "the children of its {} are not read, because that would be over {} objects",
                all.empty() ? "object" : "parents", grouped(most_relatives)));
        }
        if (all.empty()) all = family(top, std::nullopt);
        for (std::size_t i = 0; i < all.size(); ++i) add_relative(i, all[i]);
    }

    void add_relative(std::size_t index, const Relative& relative) {
        const std::string name = fmt::format("@family[{}]", index);
        if (relative.parent) settings_.values[name + ".@parent"] = std::to_string(*relative.parent);
        if (relative.has_all_children) settings_.values[name + ".@complete"] = "true";
        const Pose pose = Pose::of(relative.transform);
        if (relative.transform == line_.front()) {
            settings_.values[name + ".@self"] = "true";
            if (!relative.parent) return;
        } else {
            Properties object = relative.transform.game_object().properties();
            if (std::ranges::contains(line_, relative.transform)) object.erase("m_IsActive");
            settings_.values[name + ".name"] = property(object, "m_Name");
            settings_.values.merge(settings_of_object(name, object));
            add_rectangle(name, relative.transform);
            add(name + ".localScale", setting_text(pose.scale), "1,1,1");
        }
        add(name + ".localPosition", setting_text(pose.position), "0,0,0");
        add(name + ".localRotation", setting_text(pose.rotation), "0,0,0,1");
    }

    /// The object's transform, then its parent's, and so on up.
    std::vector<PlacedObject> line_;
    /// A prefab's root may yet get a parent, when it is instantiated.
    bool is_in_scene_;
    FieldSettings settings_;
};

} // namespace

FieldSettings scene_settings(const SavedScript& script, const std::string& usual_name,
                             RelativesSeen seen, AssetLibrary& library) {
    FieldSettings settings;
    try {
        const std::optional<PlacedObject> object = PlacedObject::game_object_at(
            library, library.open(script.file), script.instances, script.object_id);
        if (!object) return settings;
        const Properties saved = object->properties();
        settings.values = settings_of_object("gameObject", saved);
        if (const std::string name = property(saved, "m_Name"); !name.empty() && name != usual_name)
            settings.values["gameObject.name"] = name;
        if (const std::optional<PlacedObject> transform = object->transform())
            settings.merge(
                SceneWriter{*transform, script.file.extension() == ".unity"}.write(seen));
    } catch (const Trouble& trouble) {
        settings.remarks.push_back(fmt::format(
            "its object's place, parents and children are not used: {}", trouble.what()));
    }
    return settings;
}

} // namespace tracecmp::project
