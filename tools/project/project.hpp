// The Unity project that a script lies in. It is only ever read.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace tracecmp::project {

struct Project {
    /// The Assets folder, or the folder that was named if that has none. It is absolute.
    std::filesystem::path folder;
    /// Each in the order of the paths, and without what is in an Editor folder or hidden from
    /// Unity.
    std::vector<std::filesystem::path> scripts;
    std::vector<std::filesystem::path> prefabs_and_scenes;
    /// The .asset files, which hold ScriptableObjects among other things.
    std::vector<std::filesystem::path> data_assets;

    /// As Unity shows it: "Assets/Doors/Gate.prefab".
    [[nodiscard]] std::string shown(const std::filesystem::path& file) const;
};

/// Null if no Assets folder encloses the file.
std::shared_ptr<const Project> project_around(const std::filesystem::path& file);

/// `folder` is an Assets folder, the folder that has one, or any folder of scripts. Throws Trouble
/// if it is no folder, or has more files than any project.
std::shared_ptr<const Project> project_in(const std::filesystem::path& folder);

} // namespace tracecmp::project
