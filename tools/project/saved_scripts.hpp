// Finds every place in a project at which a script sits on an object, with the values that Unity
// saved for it there. That is in a prefab or a scene itself, or in a prefab of which those have an
// instance, and an instance can override values.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/project/file_index.hpp"
#include "tools/project/linked_file.hpp"

namespace tracecmp::project {

/// Prefabs that each hold several of the next can multiply without limit.
inline constexpr std::size_t most_places_in_a_file = 10'000;

struct SavedScript {
    std::filesystem::path file;
    /// The name of the object that it is on.
    std::string object;
    /// As the innermost prefab has them, and the overrides of each instance from there outward.
    Properties properties;
    std::vector<Overrides> overrides;
    /// The ids of those instances, outermost first, and the object's id in the innermost prefab.
    std::vector<std::string> instances;
    std::string object_id;

    [[nodiscard]] bool is_enabled() const;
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
    /// The files that have more places than those that are listed.
    std::vector<std::filesystem::path> crowded;
};

/// Knows which guids each prefab and scene mentions, so that only those with a script are parsed.
class AssetIndex {
public:
    /// `name` tells this project's index from the others in the cache.
    AssetIndex(const std::vector<std::filesystem::path>& assets, const std::string& name);

    /// Every place of the script with that guid.
    [[nodiscard]] SavedScripts find_all(const std::string& guid) const;
    /// The first, in path order, that is not an instance of a prefab.
    [[nodiscard]] std::optional<SavedScript> find_first(const std::string& guid) const;

private:
    std::vector<IndexedFile> assets_;
};

} // namespace tracecmp::project
