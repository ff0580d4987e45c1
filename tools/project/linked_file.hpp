// A prefab or a scene, with the links between its objects. An instance of a prefab is saved as the
// prefab's guid and a list of overrides. Where the file has to refer to an object inside an
// instance, it has a "stripped" object that stands for it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/project/asset_file.hpp"
#include "tools/project/project.hpp"

namespace tracecmp::project {

struct Override {
    std::string path;
    std::string value;
    /// If the property is a reference: the id of the object, and the guid of any other file.
    std::string object_id;
    std::string object_guid;
};
using Overrides = std::vector<Override>;

struct Instance {
    std::string id;
    std::string prefab_guid;
    /// The id of the transform that it is under, or "0".
    std::string parent;
    /// These two have the ids that the objects have in the prefab.
    std::map<std::string, Overrides> overrides;
    std::set<std::string> removed;

    [[nodiscard]] const Overrides& overrides_of(const std::string& inner) const;
};

/// What an object of a prefab is known by in a file that has an instance of that prefab, unless it
/// has a stripped object for it. Given that id, it gives the first again, but for its sign bit.
std::string id_in_instance(const std::string& instance, const std::string& inner);

/// Its functions throw Trouble as those of AssetFile do.
class LinkedFile : public AssetFile {
public:
    explicit LinkedFile(const std::filesystem::path& path);

    /// Null if there is none.
    [[nodiscard]] const AssetObject* find(const std::string& id) const;
    const Instance* instance(const std::string& id);

    /// For a stripped object: the id of its instance, and its own id in that instance's prefab.
    using Origin = std::pair<std::string, std::string>;
    [[nodiscard]] Origin origin_of(const AssetObject& stripped) const;
    /// The way back: the id in this file of an object of that instance.
    std::string id_here(const Instance& instance, const std::string& inner);

    /// The id of a game object's transform. Empty if it has none.
    std::string transform_of(const std::string& game_object);
    /// The transforms and instances that this file puts under a transform, or under "0".
    std::vector<const AssetObject*> put_under(const std::string& transform);

private:
    void index_transforms();

    std::map<std::string, const AssetObject*> by_id_;
    std::map<std::string, Instance> instances_;
    std::optional<std::map<Origin, std::string>> stripped_;
    std::map<std::string, std::string> transforms_;
    std::multimap<std::string, const AssetObject*> by_parent_;
};

/// A project's prefabs and .asset files, by the guids with which other files refer to them.
/// Each file is read once, when it is first asked for.
class AssetLibrary {
public:
    /// `project` may be null.
    explicit AssetLibrary(const Project* project) : project_{project} {}

    /// Throws Trouble, which names the file, if it cannot be read.
    LinkedFile& open(const std::filesystem::path& path);
    /// Null if no prefab or .asset file has that guid. It may be a model's, or a package's.
    LinkedFile* with_guid(const std::string& guid);

private:
    const Project* project_;
    std::optional<std::map<std::string, std::filesystem::path>> paths_;
    std::map<std::filesystem::path, LinkedFile> files_;
};

} // namespace tracecmp::project
