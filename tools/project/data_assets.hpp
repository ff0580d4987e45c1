// The ScriptableObjects that a script's fields refer to, and those that they refer to in turn. Each
// gets a name such as @assets[0], under which its values are set, so that two fields can share it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/project/field_settings.hpp"
#include "tools/project/linked_file.hpp"

namespace tracecmp::project {

class DataAssets {
public:
    /// `classes` is the "data_classes" of the host's reply to a compilation.
    DataAssets(const trace::Json& classes, AssetLibrary& library);

    /// Names the references in the file with that guid, for settings_from(), while this lives.
    AssetNamer namer(const std::string& own_guid = "");
    /// The values of all that have been named, and of those that they lead to.
    FieldSettings settings() &&;

private:
    struct Found {
        std::string guid;
        Properties properties;
        const trace::Json* described;
    };

    std::string name_of(const std::string& guid, const std::string& id);

    AssetLibrary* library_;
    std::map<std::string, const trace::Json*> classes_by_guid_;
    std::map<std::pair<std::string, std::string>, std::size_t> indices_;
    std::vector<Found> found_;
};

} // namespace tracecmp::project
