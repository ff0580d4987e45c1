#include "tools/subjects/project/saved_scripts.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "tools/process/cache.hpp"
#include "tools/subjects/script_runtime.hpp"
#include "tools/support/files.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::subjects {
namespace {

namespace fs = std::filesystem;
using trace::Json;
using Class = AssetObject::Class;

/// Prefabs that each hold several of the next can multiply without limit.
constexpr std::size_t most_in_a_file = 10'000;

/// A script on an object, with the ids by which overrides of its file refer to the two.
struct Attached {
    std::string id;
    std::string object_id;
    std::string object_name;
    Properties properties;
};

/// Unity renamed these keys in 2018.3.
std::string either(const Properties& properties, const std::string& path,
                   const std::string& older) {
    return property(properties, properties.contains(path) ? path : older);
}

/// What an object of a prefab is known by in a prefab that has an instance of that one.
std::string id_in_instance(const std::string& instance, const std::string& inner) {
    const std::int64_t combined =
        parse_whole(instance).value_or(0) ^ parse_whole(inner).value_or(0);
    return std::to_string(combined & std::numeric_limits<std::int64_t>::max());
}

bool is_removed(const Attached& script, const Properties& instance) {
    for (const char* list :
         {"m_Modification.m_RemovedComponents", "m_Modification.m_RemovedGameObjects"}) {
        for (std::size_t i = 0; i < size_of_list(instance, list); ++i) {
            const std::string id = property(instance, item_path(list, i) + ".fileID");
            if (id == script.id || id == script.object_id) return true;
        }
    }
    return false;
}

void apply_overrides(Attached& script, const Properties& instance) {
    const std::string list = "m_Modification.m_Modifications";
    for (std::size_t i = 0; i < size_of_list(instance, list); ++i) {
        const auto part = [&](const char* key) {
            return property(instance, item_path(list, i) + key);
        };
        const std::string target = part(".target.fileID");
        const std::string path = part(".propertyPath");
        if (target == script.id) script.properties[path] = part(".value");
        if (target == script.id && script.properties.contains(path + ".fileID"))
            script.properties[path + ".fileID"] = part(".objectReference.fileID");
        if (target == script.object_id && path == "m_Name") script.object_name = part(".value");
    }
}

/// The scripts of one prefab or scene.
class AssetReader {
public:
    using ScriptsOfPrefab = std::function<const std::vector<Attached>&(std::string_view guid)>;

    AssetReader(const fs::path& path, ScriptsOfPrefab scripts_of)
        : file_{path}, scripts_of_{std::move(scripts_of)} {
        for (const AssetObject& object : file_.objects()) by_id_.emplace(object.id, &object);
    }

    std::vector<Attached> scripts_with(const std::string& guid) {
        std::vector<Attached> all;
        for (const AssetObject& object : file_.objects()) {
            if (all.size() >= most_in_a_file) break;
            if (object.kind == Class::prefab_instance) add_instance(object, all);
            if (object.kind != Class::script || object.is_stripped || !object.yaml.contains(guid))
                continue;
            Properties properties = file_.properties_of(object);
            if (property(properties, "m_Script.guid") != guid) continue;
            const std::string owner = property(properties, "m_GameObject.fileID");
            all.push_back({object.id, owner,
                           name_of(owner).value_or(property(properties, "m_Name")),
                           std::move(properties)});
        }
        return all;
    }

private:
    void add_instance(const AssetObject& object, std::vector<Attached>& all) {
        const auto has_the_script = [&](std::string_view guid) {
            return !scripts_of_(guid).empty();
        };
        if (std::ranges::none_of(guids_in(object.yaml), has_the_script)) return;
        const Properties instance = file_.properties_of(object);
        for (Attached script :
             scripts_of_(either(instance, "m_SourcePrefab.guid", "m_ParentPrefab.guid"))) {
            if (is_removed(script, instance)) continue;
            apply_overrides(script, instance);
            script.id = id_here(object, script.id);
            script.object_id = id_here(object, script.object_id);
            all.push_back(std::move(script));
        }
    }

    /// That of the stripped object that stands for it, if the file has one.
    std::string id_here(const AssetObject& instance, const std::string& inner) {
        if (!stripped_) {
            stripped_.emplace();
            for (const AssetObject& object : file_.objects()) {
                if (object.is_stripped && object.kind != Class::other)
                    stripped_->emplace(origin_of(object), object.id);
            }
        }
        const auto found = stripped_->find({instance.id, inner});
        return found != stripped_->end() ? found->second : id_in_instance(instance.id, inner);
    }

    /// For a stripped object: the id of its instance, and its own id in that instance's prefab.
    [[nodiscard]] std::pair<std::string, std::string> origin_of(const AssetObject& stripped) const {
        const Properties link = file_.properties_of(stripped);
        return {either(link, "m_PrefabInstance.fileID", "m_PrefabInternal.fileID"),
                either(link, "m_CorrespondingSourceObject.fileID", "m_PrefabParentObject.fileID")};
    }

    /// A script that was added to an instance sits on a stripped object, whose name is an override.
    [[nodiscard]] std::optional<std::string> name_of(const std::string& id) const {
        if (!by_id_.contains(id)) return std::nullopt;
        const AssetObject& object = *by_id_.at(id);
        if (!object.is_stripped) return property(file_.properties_of(object), "m_Name");
        const auto [instance, inner] = origin_of(object);
        Attached named{.object_id = inner};
        if (by_id_.contains(instance))
            apply_overrides(named, file_.properties_of(*by_id_.at(instance)));
        return named.object_name;
    }

    AssetFile file_;
    ScriptsOfPrefab scripts_of_;
    std::map<std::string, const AssetObject*> by_id_;
    std::optional<std::map<std::pair<std::string, std::string>, std::string>> stripped_;
};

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

    Json result() {
        Json found = Json::array();
        for (const IndexedFile* asset : relevant_) {
            for (const Attached& script : scripts_in(asset->path))
                found.push_back(
                    Json::array({asset->path.native(), script.object_name, script.properties}));
        }
        return {{"found", found}, {"unread", unread_}};
    }

private:
    const std::vector<Attached>& scripts_in(const fs::path& path) {
        // It is entered as empty first, so a prefab that holds itself has an end.
        const auto [entry, is_new] = scripts_.try_emplace(path);
        const auto scripts_of = [this](std::string_view guid) -> const std::vector<Attached>& {
            static const std::vector<Attached> none;
            const auto prefab = prefabs_.find(std::string{guid});
            return prefab != prefabs_.end() && !guid.empty() ? scripts_in(prefab->second) : none;
        };
        try {
            if (is_new) entry->second = AssetReader{path, scripts_of}.scripts_with(guid_);
        } catch (const Trouble& trouble) {
            unread_[path] = trouble.what();
        }
        return entry->second;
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
        write_file(folder / "saved.json", trace::json_text(search.result()));
    };
    const fs::path cached =
        process::cached_folder(script_cache, {stamp_of_reader(), guid, search.stamps()}, fill);
    const Json result = trace::parse_json(read_file(cached / "saved.json"));

    SavedScripts saved;
    for (const Json& script : result["found"])
        saved.found.push_back({script[0].get<std::string>(), script[1], script[2]});
    for (const auto& [file, why] : result["unread"].items()) saved.unread.push_back({file, why});
    return saved;
}

} // namespace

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

} // namespace tracecmp::subjects
