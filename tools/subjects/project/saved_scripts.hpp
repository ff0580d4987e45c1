// Finds every place in a project at which a script sits on an object, with the values that Unity
// saved for it there. That is in a prefab or a scene itself, or in a prefab of which those have an
// instance, and an instance can override values.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/subjects/project/asset_file.hpp"

namespace tracecmp::subjects {

struct SavedScript {
    std::filesystem::path file;
    /// The name of the object that it is on.
    std::string object;
    Properties properties;
};

struct UnreadAsset {
    std::filesystem::path file;
    /// The rest of a sentence that begins with the file's name.
    std::string why;
};

struct SavedScripts {
    /// In the order of the files, and within one in the order of the text.
    std::vector<SavedScript> found;
    std::vector<UnreadAsset> unread;
};

/// `guid` is the script's. What is found is cached under `index_name` until one of the files
/// changes.
SavedScripts find_saved(const std::string& guid, const std::vector<std::filesystem::path>& assets,
                        const std::string& index_name);

} // namespace tracecmp::subjects
