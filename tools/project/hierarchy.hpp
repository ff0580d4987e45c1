// The parents and children of a saved object, as Unity's Hierarchy window would show them. They may
// be spread over prefabs within prefabs, so only the objects that are asked for are parsed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/project/linked_file.hpp"

namespace tracecmp::project {

/// An object, as some prefab or scene has it.
class PlacedObject {
public:
    /// `instances` lead from the file, outermost first, to the prefab in which the game object has
    /// that id. Empty if it is not there.
    static std::optional<PlacedObject> game_object_at(AssetLibrary& library, LinkedFile& file,
                                                      const std::vector<std::string>& instances,
                                                      const std::string& game_object);

    /// With the overrides of every instance that it is in.
    [[nodiscard]] Properties properties() const;

    /// For a game object. It throws Trouble if a file cannot be read, as do those below.
    [[nodiscard]] std::optional<PlacedObject> transform() const;

    // These are for a transform.
    [[nodiscard]] PlacedObject game_object() const;
    [[nodiscard]] std::optional<PlacedObject> parent() const;
    [[nodiscard]] std::vector<PlacedObject> children() const;
    /// Whether it is from a model, or from another file that is not among the project's prefabs.
    /// Only its overrides are known then, and none of the children that it has there.
    [[nodiscard]] bool is_from_model() const { return file_ == nullptr; }

    bool operator==(const PlacedObject&) const = default;

private:
    struct Level {
        LinkedFile* file;
        const Instance* instance;

        bool operator==(const Level&) const = default;
    };

    PlacedObject(AssetLibrary& library, LinkedFile& file) : library_{&library}, file_{&file} {}

    [[nodiscard]] PlacedObject with_id(std::string id) const;
    [[nodiscard]] PlacedObject inside(const Instance& instance) const;
    [[nodiscard]] PlacedObject outside() const;
    [[nodiscard]] std::optional<PlacedObject> resolved() const;
    [[nodiscard]] std::vector<PlacedObject> put_under_it() const;
    [[nodiscard]] std::string model_part_with(std::string_view path) const;
    [[nodiscard]] bool is_removed() const;

    AssetLibrary* library_;
    /// The instances that it is in, outermost first.
    std::vector<Level> levels_;
    LinkedFile* file_;
    std::string id_;
};

} // namespace tracecmp::project
