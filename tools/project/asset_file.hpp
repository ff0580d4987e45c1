// A prefab or a scene that Unity has saved as text. It is a YAML stream with one document for each
// object, and each begins with a line such as `--- !u!114 &7012 stripped`: the object's class, its
// id in this file, and perhaps that word. The word makes the line invalid YAML, and a scene can
// have 100,000 documents, so the file is cut at those lines and only the documents in question are
// parsed.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tracecmp::project {

/// An object's values by their paths, which are written as Unity writes those of overrides:
/// "offset.x", "waves.Array.size", "waves.Array.data[0].count".
using Properties = std::map<std::string, std::string>;

/// Empty if there is no such path.
std::string property(const Properties& properties, const std::string& path);

/// For a key that Unity has renamed.
std::string either(const Properties& properties, const std::string& path, const std::string& older);

/// The path of a list's item, and the number of items that a list has.
std::string item_path(const std::string& list, std::size_t index);
std::size_t size_of_list(const Properties& properties, const std::string& list);

struct AssetObject {
    enum class Class : std::uint8_t { game_object, transform, script, prefab_instance, other };

    Class kind = Class::other;
    std::string id;
    /// It has no values, and stands for an object inside a prefab instance.
    bool is_stripped = false;
    std::string_view yaml;
    std::size_t offset = 0;
};

/// What AssetFile says of a file that is not text.
inline constexpr std::string_view binary_asset = "is binary";

class AssetFile {
public:
    /// Throws Trouble, whose message follows the file's name, if it is binary or is not Unity's
    /// YAML.
    explicit AssetFile(const std::filesystem::path& path);
    AssetFile(const AssetFile&) = delete;
    AssetFile& operator=(const AssetFile&) = delete;

    [[nodiscard]] const std::vector<AssetObject>& objects() const { return objects_; }
    /// Throws Trouble in the same way if its YAML is malformed.
    [[nodiscard]] Properties properties_of(const AssetObject& object) const;

private:
    std::string text_;
    std::vector<AssetObject> objects_;
};

/// Every guid in some of Unity's YAML.
std::vector<std::string_view> guids_in(std::string_view yaml);

/// From the .meta file beside it. Empty if there is none.
std::string guid_of(const std::filesystem::path& file);

} // namespace tracecmp::project
