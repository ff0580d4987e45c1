#include "tools/project/saved_scripts.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json_keys.hpp"

namespace tracecmp::project {
// What was found is kept in the cache under these keys.

void keys_of(trace::Is<Override> auto& it, auto key) {
    key("path", it.path);
    key("value", it.value);
    key("object_id", it.object_id);
    key("object_guid", it.object_guid);
}

void keys_of(trace::Is<SavedScript> auto& it, auto key) {
    key("file", it.file);
    key("object", it.object);
    key("properties", it.properties);
    key("overrides", it.overrides);
    key("instances", it.instances);
    key("object_id", it.object_id);
}

void keys_of(trace::Is<UnreadAsset> auto& it, auto key) {
    key("file", it.file);
    key("why", it.why);
}

void keys_of(trace::Is<SavedScripts> auto& it, auto key) {
    key("found", it.found);
    key("unread", it.unread);
    key("crowded", it.crowded);
}

namespace {

namespace fs = std::filesystem;
using trace::Json;
using Class = AssetObject::Class;

/// A script on an object, with the ids by which overrides of its file refer to the two.
struct Attached {
    std::string id;
    std::string object_id;
    SavedScript saved;
};

std::string name_after(const Overrides& overrides, const std::string& name) {
    const auto renaming = std::ranges::find(overrides, "m_Name", &Override::path);
    return renaming != overrides.end() ? renaming->value : name;
}

/// A script that was added to an instance sits on a stripped object, whose name is an override.
std::optional<std::string> name_of(const std::string& id, LinkedFile& file) {
    const AssetObject* object = file.find(id);
    if (object == nullptr) return std::nullopt;
    if (!object->is_stripped) return property(file.properties_of(*object), "m_Name");
    const auto [instance_id, inner] = file.origin_of(*object);
    const Instance* instance = file.instance(instance_id);
    return instance != nullptr ? name_after(instance->overrides_of(inner), "") : "";
}

/// The guids of the scripts and prefabs that an asset may have, or why it cannot be read.
Json facts_of_asset(const fs::path& path) {
    try {
        const AssetFile file{path};
        std::set<std::string_view> guids;
        for (const AssetObject& object : file.objects()) {
            if (object.kind != Class::script && object.kind != Class::prefab_instance) continue;
            for (const std::string_view guid : guids_in(object.yaml)) guids.insert(guid);
        }
        return {{"guids", guids}};
    } catch (const Trouble& trouble) {
        return {{"unread", trouble.what()}};
    }
}

/// Follows a script up through the prefabs that have it, and those that have instances of those.
class Search {
public:
    Search(const std::string& guid, const std::vector<IndexedFile>& assets) : guid_{guid} {
        std::multimap<std::string, const IndexedFile*> users;
        for (const IndexedFile& asset : assets) {
            for (const Json& used : asset.facts.value("guids", Json::array()))
                users.emplace(used, &asset);
        }
        for (std::vector<std::string> guids{guid}; !guids.empty();) {
            const auto [first, last] = users.equal_range(guids.back());
            guids.pop_back();
            for (const IndexedFile* asset :
                 std::ranges::subrange{first, last} | std::views::values) {
                if (!relevant_.insert(asset).second || asset->path.extension() != ".prefab")
                    continue;
                prefabs_.emplace(guids.emplace_back(guid_of(asset->path)), asset->path);
            }
        }
    }

    /// Changes whenever the result may.
    [[nodiscard]] std::string stamps() const {
        std::string all;
        for (const IndexedFile* asset : relevant_) all += asset->stamp + asset->path.native();
        for (const std::string& guid : prefabs_ | std::views::keys) all += guid;
        return all;
    }

    SavedScripts result() {
        SavedScripts all;
        for (const IndexedFile* asset : relevant_) {
            const std::vector<Attached>& scripts = scripts_in(asset->path);
            if (scripts.size() > most_places_in_a_file) all.crowded.push_back(asset->path);
            for (const Attached& script : scripts | std::views::take(most_places_in_a_file))
                all.found.emplace_back(script.saved).file = asset->path;
        }
        for (const auto& [file, why] : unread_) all.unread.push_back({file, why});
        return all;
    }

private:
    const std::vector<Attached>& scripts_in(const fs::path& path) {
        // It is entered as empty first, so a prefab that holds itself has an end.
        const auto [entry, is_new] = scripts_.try_emplace(path);
        try {
            if (is_new) entry->second = read_scripts(path);
        } catch (const Trouble& trouble) {
            unread_[path] = trouble.what();
        }
        return entry->second;
    }

    const std::vector<Attached>& scripts_of_prefab(std::string_view guid) {
        static const std::vector<Attached> none;
        const auto prefab = prefabs_.find(std::string{guid});
        return prefab != prefabs_.end() && !guid.empty() ? scripts_in(prefab->second) : none;
    }

    /// It stops once it has more than the most that are listed.
    std::vector<Attached> read_scripts(const fs::path& path) {
        LinkedFile file{path};
        std::vector<Attached> all;
        for (const AssetObject& object : file.objects()) {
            if (all.size() > most_places_in_a_file) break;
            if (object.kind == Class::prefab_instance) add_instance(object, file, all);
            if (object.kind != Class::script || object.is_stripped || !object.yaml.contains(guid_))
                continue;
            Properties properties = file.properties_of(object);
            if (property(properties, "m_Script.guid") != guid_) continue;
            const std::string owner = property(properties, "m_GameObject.fileID");
            const std::string name = name_of(owner, file).value_or(property(properties, "m_Name"));
            all.push_back(
                {object.id,
                 owner,
                 {.object = name, .properties = std::move(properties), .object_id = owner}});
        }
        return all;
    }

    void add_instance(const AssetObject& object, LinkedFile& file, std::vector<Attached>& all) {
        const auto has_it = [&](std::string_view guid) { return !scripts_of_prefab(guid).empty(); };
        if (std::ranges::none_of(guids_in(object.yaml), has_it)) return;
        const Instance& instance = *file.instance(object.id);
        for (auto [id, object_id, saved] : scripts_of_prefab(instance.prefab_guid)) {
            if (instance.removed.contains(id) || instance.removed.contains(object_id)) continue;
            saved.object = name_after(instance.overrides_of(object_id), saved.object);
            saved.overrides.push_back(instance.overrides_of(id));
            saved.instances.insert(saved.instances.begin(), instance.id);
            all.push_back(
                {file.id_here(instance, id), file.id_here(instance, object_id), std::move(saved)});
        }
    }

    std::string guid_;
    /// In the order of the list that they point into.
    std::set<const IndexedFile*> relevant_;
    std::map<std::string, fs::path> prefabs_;
    std::map<fs::path, std::vector<Attached>> scripts_;
    std::map<std::string, std::string> unread_;
};

/// What is found is cached until one of the files that have the script changes.
SavedScripts search_among(const std::vector<IndexedFile>& assets, const std::string& guid) {
    Search search{guid, assets};
    const auto fill = [&](const fs::path& folder) {
        write_file(folder / "saved.json", trace::json_text(trace::json_of(search.result())));
    };
    const fs::path cached = project_cache_folder(guid + ' ' + search.stamps(), fill);
    return trace::loaded<SavedScripts>(trace::parse_json(read_file(cached / "saved.json")));
}

} // namespace

bool SavedScript::is_enabled() const {
    std::string enabled = property(properties, "m_Enabled");
    for (const Override& change : overrides | std::views::join) {
        if (change.path == "m_Enabled") enabled = change.value;
    }
    return enabled != "0";
}

AssetIndex::AssetIndex(const std::vector<fs::path>& assets, const std::string& name)
    : assets_{indexed("guids in " + name, assets, facts_of_asset)} {}

SavedScripts AssetIndex::find_all(const std::string& guid) const {
    SavedScripts saved = search_among(assets_, guid);
    for (const IndexedFile& asset : assets_) {
        if (asset.facts.contains("unread"))
            saved.unread.push_back({asset.path, asset.facts["unread"]});
    }
    return saved;
}

std::optional<SavedScript> AssetIndex::find_first(const std::string& guid) const {
    const Json wanted = guid;
    for (const IndexedFile& asset : assets_) {
        if (!asset.facts.contains("guids") || !std::ranges::contains(asset.facts["guids"], wanted))
            continue;
        const SavedScripts saved = search_among({asset}, guid);
        if (!saved.found.empty()) return saved.found.front();
    }
    return std::nullopt;
}

} // namespace tracecmp::project
