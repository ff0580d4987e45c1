#include "tools/project/data_assets.hpp"

#include <nlohmann/json.hpp>

#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

constexpr std::size_t most_data_assets = 1000;

std::string asset_name(std::size_t index) { return fmt::format("@assets[{}]", index); }

} // namespace

DataAssets::DataAssets(const trace::Json& classes, AssetLibrary& library) : library_{&library} {
    for (const trace::Json& described : classes)
        classes_by_guid_.emplace(guid_of(described["file"].get<std::string>()), &described);
}

std::string DataAssets::name_of(const std::string& guid, const std::string& id) {
    if (const auto known = indices_.find({guid, id}); known != indices_.end())
        return asset_name(known->second);
    if (found_.size() == most_data_assets)
        throw Trouble{"no more than {} assets are read", grouped(most_data_assets)};

    const LinkedFile* file = library_->with_guid(guid);
    const AssetObject* object = file != nullptr ? file->find(id) : nullptr;
    if (object == nullptr) throw Trouble{"its asset is not in the project"};
    Properties properties = file->properties_of(*object);
    const auto described = classes_by_guid_.find(property(properties, "m_Script.guid"));
    if (described == classes_by_guid_.end())
        throw Trouble{"the class of its asset is not in the project, or does not compile"};

    indices_[{guid, id}] = found_.size();
    found_.push_back({guid, std::move(properties), described->second});
    return asset_name(found_.size() - 1);
}

AssetNamer DataAssets::namer(const std::string& own_guid) {
    return [this, own_guid](const std::string& guid, const std::string& id) {
        return name_of(guid.empty() ? own_guid : guid, id);
    };
}

FieldSettings DataAssets::settings() && {
    FieldSettings all;
    // Reading one can find more.
    for (std::size_t i = 0; i < found_.size(); ++i) {
        const auto [guid, properties, described] = found_[i];
        FieldSettings own = settings_from(properties, {}, (*described)["fields"], namer(guid));
        // Nothing but the editor fills in an asset, so None is what the game has too.
        for (const std::string& name : own.unassigned) own.values[name] = "null";
        own.values["@class"] = (*described)["class"];
        own.values["name"] = property(properties, "m_Name");
        for (const auto& [name, text] : own.values) all.values[asset_name(i) + '.' + name] = text;
        for (const std::string& remark : own.remarks)
            all.remarks.push_back(fmt::format("{}'s {}", own.values["name"], remark));
    }
    return all;
}

} // namespace tracecmp::project
