#include "tools/project/project_values.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/project/data_assets.hpp"
#include "tools/project/field_settings.hpp"
#include "tools/project/saved_scripts.hpp"
#include "tools/project/scene_settings.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

namespace fs = std::filesystem;
using trace::Json;

/// One place's values.
struct Choice {
    std::string file;
    /// A second Door in one file is Door#2.
    std::string object;
    const SavedScript* saved;
    /// Those of its fields. An asset is named by its guid here, which is enough to tell two apart.
    std::map<std::string, std::string> values;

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
    const auto paths = mapped(found, std::bind_front(&Project::shown, project));
    throw Trouble{"--from {}: the project has several: {}", name.string(), first_few(paths)};
}

std::vector<Choice> choices_among(const std::vector<SavedScript>& found, const Json& fields,
                                  const Project* project) {
    std::vector<Choice> choices;
    std::map<std::pair<fs::path, std::string>, int> namesakes;
    for (const SavedScript& script : found) {
        const int nth = ++namesakes[{script.file, script.object}];
        choices.push_back(
            {shown_in(project, script.file),
             nth == 1 ? script.object : fmt::format("{}#{}", script.object, nth), &script,
             settings_from(script.properties, script.overrides, fields, std::plus{}).values});
    }
    return choices;
}

void keep_those_at(const ValuesPlace& place, const std::string& file, const std::string& script,
                   std::vector<Choice>& choices) {
    std::vector<std::string> files;
    std::vector<std::string> objects;
    for (const Choice& choice : choices) {
        add_once(files, choice.file);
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
    std::set<std::map<std::string, std::string>> seen{choices.front().values};
    std::vector<std::string> others;
    for (const Choice& choice : choices) {
        if (seen.insert(choice.values).second) others.push_back(choice.place());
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
    constexpr std::size_t most_remarks = 5;
    std::vector<std::string> remarks = settings.remarks;
    if (remarks.size() > most_remarks + 1)
        remarks = at_most(most_remarks, remarks,
                          fmt::format("{} more are not used", remarks.size() - most_remarks));
    if (const std::vector<std::string>& names = settings.unassigned; !names.empty()) {
        remarks.push_back(
            fmt::format("{} {} None there, and given a stand-in here unless you add --set {}=null",
                        first_few(names, 4), names.size() == 1 ? "is" : "are", names.front()));
    }
    return remarks.empty() ? "" : fmt::format("of those values, {}", fmt::join(remarks, "; "));
}

/// About the files in which some of a script's places may have been missed.
std::vector<std::string> notices_of_gaps(const SavedScripts& saved, const Project* project) {
    auto notices = mapped(saved.crowded, [&](const fs::path& file) {
        return fmt::format("{} has it more than {} times, and the rest are not read",
                           shown_in(project, file), grouped(most_places_in_a_file));
    });
    if (!saved.unread.empty()) notices.push_back(notice_of_unread(saved.unread, project));
    return notices;
}

class ValuesReader {
public:
    /// `place` is where the script's own values were asked for, if anywhere.
    ValuesReader(const Json& compiled, const Project* project, std::optional<ValuesPlace> place)
        : fields_(compiled.value("fields", Json::array())),
          data_classes_(compiled.value("data_classes", Json::array())), project_{project},
          place_{std::move(place)}, index_{index_of(project, place_)}, library_{project},
          assets_{data_classes_, library_} {}

    /// The object that it is on is read only if `seen` is given.
    void read_own(const fs::path& attached, std::optional<RelativesSeen> seen) {
        const std::string name = attached.filename();
        const std::string guid = guid_of(attached);
        if (guid.empty() && place_)
            throw Trouble{"--from needs the guid in {}.meta, and there is none", attached.string()};
        if (guid.empty()) {
            tell_of_fields(
                fmt::format("its saved values cannot be found without the guid in {}.meta", name));
            return;
        }

        const SavedScripts saved = index_.find_all(guid);
        for (const SavedScript& found : saved.found) note_input(found.file);
        for (const UnreadAsset& unread : saved.unread) note_input(unread.file);
        const std::string unchanged = "so its fields have the values that the script gives them";
        const std::vector<std::string> gaps = notices_of_gaps(saved, project_);
        std::vector<Choice> choices = choices_among(saved.found, fields_, project_);
        if (place_) {
            const std::string file = shown_in(project_, place_->file);
            const auto unread = std::ranges::find(saved.unread, place_->file, &UnreadAsset::file);
            if (unread != saved.unread.end()) {
                result_.notices.push_back(fmt::format("{} {}, {}", file, unread->why, unchanged));
                return;
            }
            try {
                keep_those_at(*place_, file, name, choices);
            } catch (const Trouble& trouble) {
                if (gaps.empty()) throw;
                throw Trouble{"{}; {}", trouble.what(), fmt::join(gaps, "; ")};
            }
        }

        if (!choices.empty()) {
            take(choices, attached.stem(), seen);
        } else if (saved.unread.empty()) {
            tell_of_fields(fmt::format("it is in no prefab or scene under {}, {}",
                                       project_->folder.filename().string(), unchanged));
        }
        append(result_.notices, gaps);
    }

    /// Another script may stand for any of its places, and gets the values of the first:
    /// "Shop.tax".
    void read_other(const Json& other) {
        const std::string guid = guid_of(other["file"].get<std::string>());
        const std::optional<SavedScript> saved =
            guid.empty() ? std::nullopt : index_.find_first(guid);
        if (!saved) return;
        note_input(saved->file);
        const std::string prefix = other["class"].get<std::string>() + '.';
        const FieldSettings own = settings_of(*saved, other["fields"]);
        for (const auto& [name, text] : own.values) settings_.values[prefix + name] = text;
        for (const std::string& remark : own.remarks) settings_.remarks.push_back(prefix + remark);
        if (!saved->is_enabled()) settings_.values[prefix + "enabled"] = "false";
    }

    ProjectValues finish() && {
        settings_.merge(std::move(assets_).settings());
        if (std::string remarks = notice_of_remarks(settings_); !remarks.empty())
            result_.notices.push_back(std::move(remarks));
        if (result_.place.empty() && !settings_.values.empty()) result_.place = "the project";
        result_.values = std::move(settings_.values);
        return std::move(result_);
    }

private:
    static AssetIndex index_of(const Project* project, const std::optional<ValuesPlace>& place) {
        std::vector<fs::path> assets = assets_of(project);
        if (place && !std::ranges::contains(assets, place->file)) assets.push_back(place->file);
        return {assets, project != nullptr ? project->folder : assets.back()};
    }

    void note_input(const fs::path& file) const {
        if (project_ != nullptr) project_->note_input(file);
    }

    FieldSettings settings_of(const SavedScript& saved, const Json& fields) {
        return settings_from(saved.properties, saved.overrides, fields, assets_.namer());
    }

    void take(const std::vector<Choice>& choices, const std::string& class_name,
              std::optional<RelativesSeen> seen) {
        const SavedScript& saved = *choices.front().saved;
        settings_ = settings_of(saved, fields_);
        if (seen) settings_.merge(scene_settings(saved, class_name, *seen, library_));
        if (seen && !saved.is_enabled()) settings_.values["enabled"] = "false";
        if (fields_.empty() && settings_.values.empty() && !place_) return;
        result_.place = choices.front().place();
        result_.notices.push_back(notice_of_choice(choices));
    }

    void tell_of_fields(std::string notice) {
        if (!fields_.empty()) result_.notices.push_back(std::move(notice));
    }

    Json fields_;
    Json data_classes_;
    const Project* project_;
    std::optional<ValuesPlace> place_;
    AssetIndex index_;
    AssetLibrary library_;
    DataAssets assets_;
    FieldSettings settings_;
    ProjectValues result_;
};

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
                         const std::optional<ValuesPlace>& place, Taken taken) {
    const Json seen = compiled.value("relatives_seen", Json::object());
    const RelativesSeen relatives{seen.value("parents", false), seen.value("children", false),
                                  seen.value("local_space", false)};
    ValuesReader reader{compiled, project, place};
    reader.read_own(compiled.value("subclass_file", script.native()),
                    taken == Taken::fields_and_scene ? std::optional{relatives} : std::nullopt);
    for (const Json& other : compiled.value("others", Json::array())) reader.read_other(other);
    return std::move(reader).finish();
}

} // namespace tracecmp::project
