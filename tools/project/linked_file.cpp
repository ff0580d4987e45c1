#include "tools/project/linked_file.hpp"

#include <limits>
#include <ranges>

#include "tools/project/file_index.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

namespace fs = std::filesystem;

/// Unity gave this key, and those in origin_of(), new names in 2018.3.
Instance instance_from(std::string id, const Properties& saved) {
    Instance instance{std::move(id), either(saved, "m_SourcePrefab.guid", "m_ParentPrefab.guid"),
                      property(saved, "m_Modification.m_TransformParent.fileID")};
    const std::string changes = "m_Modification.m_Modifications";
    for (std::size_t i = 0; i < size_of_list(saved, changes); ++i) {
        const auto part = [&](const char* key) {
            return property(saved, item_path(changes, i) + key);
        };
        instance.overrides[part(".target.fileID")].push_back({part(".propertyPath"), part(".value"),
                                                              part(".objectReference.fileID"),
                                                              part(".objectReference.guid")});
    }
    for (const char* list :
         {"m_Modification.m_RemovedComponents", "m_Modification.m_RemovedGameObjects"}) {
        for (std::size_t i = 0; i < size_of_list(saved, list); ++i)
            instance.removed.insert(property(saved, item_path(list, i) + ".fileID"));
    }
    return instance;
}

/// The id in `key: {fileID: 7}`, or "0". It is read from the text, because a scene has too many
/// transforms to parse them all.
std::string id_after(std::string_view key, std::string_view yaml) {
    const std::size_t first = yaml.find_first_of("-0123456789", yaml.find(key));
    if (first == std::string_view::npos) return "0";
    return std::string{yaml.substr(first, yaml.find_first_not_of("-0123456789", first) - first)};
}

std::map<std::string, fs::path> paths_by_guid(const Project& project) {
    std::vector<fs::path> metas;
    for (const auto* files : {&project.prefabs_and_scenes, &project.data_assets}) {
        for (const fs::path& file : *files) metas.emplace_back(file.native() + ".meta");
    }
    const auto described_by = [](fs::path meta) { return meta.replace_extension(); };
    const auto read = [&](const fs::path& meta) -> trace::Json {
        return guid_of(described_by(meta));
    };
    std::map<std::string, fs::path> paths;
    for (const IndexedFile& meta : indexed("own guids in " + project.folder.string(), metas, read))
        paths.emplace(meta.facts, described_by(meta.path));
    paths.erase("");
    return paths;
}

} // namespace

const Overrides& Instance::overrides_of(const std::string& inner) const {
    static const Overrides none;
    const auto found = overrides.find(inner);
    return found != overrides.end() ? found->second : none;
}

std::string id_in_instance(const std::string& instance, const std::string& inner) {
    const std::int64_t combined =
        parse_whole(instance).value_or(0) ^ parse_whole(inner).value_or(0);
    return std::to_string(combined & std::numeric_limits<std::int64_t>::max());
}

LinkedFile::LinkedFile(const std::filesystem::path& path) : AssetFile{path} {
    for (const AssetObject& object : objects()) by_id_.emplace(object.id, &object);
}

const AssetObject* LinkedFile::find(const std::string& id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? found->second : nullptr;
}

const Instance* LinkedFile::instance(const std::string& id) {
    const AssetObject* object = find(id);
    if (object == nullptr) return nullptr;
    if (!instances_.contains(id)) instances_.emplace(id, instance_from(id, properties_of(*object)));
    return &instances_.at(id);
}

LinkedFile::Origin LinkedFile::origin_of(const AssetObject& stripped) const {
    const Properties link = properties_of(stripped);
    return {either(link, "m_PrefabInstance.fileID", "m_PrefabInternal.fileID"),
            either(link, "m_CorrespondingSourceObject.fileID", "m_PrefabParentObject.fileID")};
}

std::string LinkedFile::id_here(const Instance& instance, const std::string& inner) {
    if (!stripped_) {
        stripped_.emplace();
        for (const AssetObject& object : objects()) {
            if (object.is_stripped && object.kind != AssetObject::Class::other)
                stripped_->emplace(origin_of(object), object.id);
        }
    }
    const auto found = stripped_->find({instance.id, inner});
    return found != stripped_->end() ? found->second : id_in_instance(instance.id, inner);
}

std::string LinkedFile::transform_of(const std::string& game_object) {
    index_transforms();
    return property(transforms_, game_object);
}

std::vector<const AssetObject*> LinkedFile::put_under(const std::string& transform) {
    index_transforms();
    const auto [first, last] = by_parent_.equal_range(transform);
    return std::ranges::subrange{first, last} | std::views::values | std::ranges::to<std::vector>();
}

void LinkedFile::index_transforms() {
    if (!by_parent_.empty()) return;
    for (const AssetObject& object : objects()) {
        // Before 2018.3, a prefab had an object of this class for itself too.
        if (object.kind == AssetObject::Class::prefab_instance && object.yaml.contains("guid:"))
            by_parent_.emplace(id_after("m_TransformParent:", object.yaml), &object);
        if (object.kind != AssetObject::Class::transform || object.is_stripped) continue;
        by_parent_.emplace(id_after("m_Father:", object.yaml), &object);
        transforms_.emplace(id_after("m_GameObject:", object.yaml), object.id);
    }
}

LinkedFile& AssetLibrary::open(const fs::path& path) {
    if (project_ != nullptr) project_->note_input(path);
    try {
        return files_.try_emplace(path, path).first->second;
    } catch (const Trouble& trouble) {
        throw Trouble{"{} {}", path.filename().string(), trouble.what()};
    }
}

LinkedFile* AssetLibrary::with_guid(const std::string& guid) {
    if (project_ == nullptr) return nullptr;
    if (!paths_) paths_ = paths_by_guid(*project_);
    const auto found = paths_->find(guid);
    return found != paths_->end() ? &open(found->second) : nullptr;
}

} // namespace tracecmp::project
