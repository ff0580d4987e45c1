// A project's prefabs and .asset files, by the guids with which other files refer to them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "tools/project/linked_file.hpp"
#include "tools/project/project.hpp"

namespace tracecmp::project {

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
