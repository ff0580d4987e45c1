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
    std::vector<std::string> paths;
    for (const fs::path& asset : found) paths.push_back(project->shown(asset));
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
        if (why == "is binary") binary.push_back(shown_in(project, file));
        if (why != "is binary")
            clauses.push_back(fmt::format("{} {}", shown_in(project, file), why));
    }
    std::string text = "not every asset could be read: " + first_few(clauses, 3);
    if (binary.empty()) return text;
    return fmt::format("{}{}{} {} binary, which Unity's setting Force Text would change", text,
                       clauses.empty() ? "" : "; ", first_few(binary, 3),
                       binary.size() == 1 ? "is" : "are");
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
    const fs::path attached = compiled.value("subclass_file", script.native());
    const std::string name = attached.filename();
    const std::string guid = guid_of(attached);
    if (guid.empty() && place)
        throw Trouble{"--from needs the guid in {}.meta, and there is none", attached.string()};
    if (fields.empty() && !place) return {};
    if (guid.empty())
        return {.notices = {fmt::format(
                    "its saved values cannot be found without the guid in {}.meta", name)}};

    std::vector<fs::path> assets = assets_of(project);
    if (place && !std::ranges::contains(assets, place->file)) assets.push_back(place->file);
    const SavedScripts saved =
        find_saved(guid, assets, project != nullptr ? project->folder : place->file);
    for (const SavedScript& found : saved.found) note_as_input(found.file);
    for (const UnreadAsset& unread : saved.unread) note_as_input(unread.file);

    ProjectValues result;
    std::vector<Choice> choices = choices_among(saved.found, fields, project);
    if (place && std::ranges::contains(saved.unread, place->file, &UnreadAsset::file)) {
        choices.clear();
    } else if (place) {
        keep_those_at(*place, shown_in(project, place->file), name, choices);
    }
    if (!choices.empty()) {
        result = {
            choices.front().place(), choices.front().settings.values, {notice_of_choice(choices)}};
        if (const auto& remarks = choices.front().settings.remarks; !remarks.empty())
            result.notices.push_back("of those values, " + first_few(remarks));
    } else if (saved.unread.empty()) {
        result.notices.emplace_back("it is in no prefab or scene, so its fields have the values "
                                    "that the script gives them");
    }
    if (!saved.unread.empty()) result.notices.push_back(notice_of_unread(saved.unread, project));
    return result;
}

} // namespace tracecmp::subjects
