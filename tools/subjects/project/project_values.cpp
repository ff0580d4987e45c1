#include "tools/subjects/project/project_values.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/subjects/project/field_settings.hpp"
#include "tools/subjects/project/saved_scripts.hpp"
#include "tools/subjects/user_file.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::subjects {
namespace {

namespace fs = std::filesystem;
using trace::Json;

/// One place's values.
struct Choice {
    std::string file;
    /// A second Door in one file is Door#2.
    std::string object;
    FieldSettings settings;

    [[nodiscard]] std::string place() const { return object.empty() ? file : file + ':' + object; }
};

std::string shown_in(const Project* project, const fs::path& file) {
    return project != nullptr ? project->shown(file) : file.string();
}

std::vector<fs::path> assets_of(const Project* project) {
    return project != nullptr ? project->prefabs_and_scenes : std::vector<fs::path>{};
}

std::optional<fs::path> asset_named(const fs::path& name, const Project* project) {
    std::error_code ignored;
    std::vector<fs::path> found;
    for (const fs::path& asset : assets_of(project)) {
        if (equivalent(asset, name, ignored)) return asset;
        if (asset.native().ends_with('/' + name.native())) found.push_back(asset);
    }
    if (exists(name, ignored)) return name;
    if (found.size() < 2) return found.empty() ? std::nullopt : std::optional{found.front()};
    std::vector<std::string> paths(found.size());
    std::ranges::transform(found, paths.begin(), std::bind_front(&Project::shown, project));
    throw Trouble{"--from {}: the project has several: {}", name.string(), first_few(paths)};
}

std::vector<Choice> choices_among(const std::vector<SavedScript>& found, const Json& fields,
                                  const Project* project) {
    std::vector<Choice> choices;
    std::map<std::pair<fs::path, std::string>, int> namesakes;
    for (const SavedScript& script : found) {
        const int nth = ++namesakes[{script.file, script.object}];
        choices.push_back({shown_in(project, script.file),
                           nth == 1 ? script.object : fmt::format("{}#{}", script.object, nth),
                           settings_from(script.properties, fields)});
    }
    return choices;
}

void keep_those_at(const ValuesPlace& place, const std::string& file, const std::string& script,
                   std::vector<Choice>& choices) {
    std::vector<std::string> files;
    std::vector<std::string> objects;
    for (const Choice& choice : choices) {
        if (!std::ranges::contains(files, choice.file)) files.push_back(choice.file);
        if (choice.file == file) objects.push_back(choice.object);
    }
    if (objects.empty()) {
        throw Trouble{"--from: no object in {} has {}{}", file, script,
                      files.empty() ? "" : "; it is in " + first_few(files)};
    }
    if (place.object && !std::ranges::contains(objects, *place.object)) {
        throw Trouble{"--from: no object named {} has {} in {}: {}", *place.object, script, file,
                      suggestion(*place.object, objects, "it is on " + first_few(objects))};
    }
    std::erase_if(choices, [&](const Choice& choice) {
        return choice.file != file || choice.object != place.object.value_or(choice.object);
    });
}

/// The first is used. Of the others, only those with values of their own are named.
std::string notice_of_choice(const std::vector<Choice>& choices) {
    std::set<std::map<std::string, std::string>> seen{choices.front().settings.values};
    std::vector<std::string> others;
    for (const Choice& choice : choices) {
        if (seen.insert(choice.settings.values).second) others.push_back(choice.place());
    }
    const std::string used = "its values are from " + choices.front().place();
    return others.empty()
               ? used
               : fmt::format("{}; --from can take the other values of {}", used, first_few(others));
}

std::string notice_of_unread(const std::vector<UnreadAsset>& unread, const Project* project) {
    std::vector<std::string> binary;
    std::vector<std::string> clauses;
    for (const auto& [file, why] : unread) {
        if (why == binary_asset) binary.push_back(shown_in(project, file));
        if (why != binary_asset)
            clauses.push_back(fmt::format("{} {}", shown_in(project, file), why));
    }
    std::string text = "not every asset could be read: " + first_few(clauses, 3);
    if (binary.empty()) return text;
    return fmt::format("{}{}{} {} binary, which Unity's setting Force Text would change", text,
                       clauses.empty() ? "" : "; ", first_few(binary, 3),
                       binary.size() == 1 ? "is" : "are");
}

/// Empty if all of them could be used as they were saved.
std::string notice_of_remarks(const FieldSettings& settings) {
    std::vector<std::string> remarks = settings.remarks;
    if (const std::vector<std::string>& names = settings.unassigned; !names.empty()) {
        remarks.push_back(
            fmt::format("{} {} None there, and given a stand-in here unless you add --set {}=null",
                        first_few(names, 4), names.size() == 1 ? "is" : "are", names.front()));
    }
    return remarks.empty() ? "" : fmt::format("of those values, {}", fmt::join(remarks, "; "));
}

/// The script's own values. `place` is where they were asked for, if anywhere.
ProjectValues own_values(const fs::path& attached, const Json& fields, const AssetIndex& index,
                         const Project* project, const std::optional<ValuesPlace>& place) {
    const std::string name = attached.filename();
    const std::string guid = guid_of(attached);
    if (guid.empty() && place)
        throw Trouble{"--from needs the guid in {}.meta, and there is none", attached.string()};
    if (guid.empty())
        return {.notices = {fmt::format(
                    "its saved values cannot be found without the guid in {}.meta", name)}};

    const SavedScripts saved = index.find_all(guid);
    for (const SavedScript& found : saved.found) note_as_input(found.file);
    for (const UnreadAsset& unread : saved.unread) note_as_input(unread.file);
    const std::string unchanged = "so its fields have the values that the script gives them";
    std::vector<Choice> choices = choices_among(saved.found, fields, project);
    if (place) {
        const std::string file = shown_in(project, place->file);
        const auto unread = std::ranges::find(saved.unread, place->file, &UnreadAsset::file);
        if (unread != saved.unread.end())
            return {.notices = {fmt::format("{} {}, {}", file, unread->why, unchanged)}};
        try {
            keep_those_at(*place, file, name, choices);
        } catch (const Trouble& trouble) {
            if (saved.unread.empty()) throw;
            throw Trouble{"{}; {}", trouble.what(), notice_of_unread(saved.unread, project)};
        }
    }

    ProjectValues result;
    if (!choices.empty()) {
        const Choice& chosen = choices.front();
        result = {chosen.place(),
                  chosen.settings.values,
                  {notice_of_choice(choices), notice_of_remarks(chosen.settings)}};
        std::erase(result.notices, "");
    } else if (saved.unread.empty()) {
        result.notices.push_back(fmt::format("it is in no prefab or scene under {}, {}",
                                             project->folder.filename().string(), unchanged));
    }
    if (!saved.unread.empty()) result.notices.push_back(notice_of_unread(saved.unread, project));
    return result;
}

/// Another script may stand for any of its places, and gets the values of the first: "Shop.tax".
std::map<std::string, std::string> values_of_others(const Json& others, const AssetIndex& index) {
    std::map<std::string, std::string> values;
    for (const Json& other : others) {
        const std::string guid = guid_of(other["file"].get<std::string>());
        const std::optional<SavedScript> saved =
            guid.empty() ? std::nullopt : index.find_first(guid);
        if (!saved) continue;
        note_as_input(saved->file);
        const std::string prefix = other["class"].get<std::string>() + '.';
        for (const auto& [name, text] : settings_from(saved->properties, other["fields"]).values)
            values[prefix + name] = text;
        if (property(saved->properties, "m_Enabled") == "0") values[prefix + "enabled"] = "false";
    }
    return values;
}

} // namespace

ValuesPlace place_named(const std::string& text, const Project* project) {
    // Both names may have colons in them.
    for (std::size_t end = text.size(); end != std::string::npos && end != 0;
         end = text.rfind(':', end - 1)) {
        if (const auto file = asset_named(text.substr(0, end), project))
            return {*file, end == text.size() ? std::nullopt : std::optional{text.substr(end + 1)}};
    }
    throw Trouble{"--from takes a prefab or a scene, as FILE or FILE:OBJECT, and there is no {}",
                  text.substr(0, text.find(':'))};
}

ProjectValues values_for(const fs::path& script, const Json& compiled, const Project* project,
                         const std::optional<ValuesPlace>& place) {
    const Json fields = compiled.value("fields", Json::array());
    const Json others = compiled.value("others", Json::array());
    if (fields.empty() && others.empty() && !place) return {};

    std::vector<fs::path> assets = assets_of(project);
    if (place && !std::ranges::contains(assets, place->file)) assets.push_back(place->file);
    const AssetIndex index{assets, project != nullptr ? project->folder : place->file};
    ProjectValues result;
    if (!fields.empty() || place)
        result = own_values(compiled.value("subclass_file", script.native()), fields, index,
                            project, place);

    std::map<std::string, std::string> more = values_of_others(others, index);
    if (result.place.empty() && !more.empty()) result.place = "the project";
    result.values.merge(more);
    return result;
}

} // namespace tracecmp::subjects
