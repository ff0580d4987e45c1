#include "tools/project/player_settings.hpp"

#include <nlohmann/json.hpp>

#include "tools/project/asset_file.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

namespace fs = std::filesystem;
using trace::Json;

/// A setting that has a value for each platform. Older versions of Unity number the platforms.
std::string for_desktop(const Properties& settings, const std::string& key) {
    return either(settings, key + ".Standalone", key + ".1");
}

Json settings_in(const fs::path& path) {
    const AssetFile file{path};
    const Properties settings = file.properties_of(file.objects().front());
    const std::string input = property(settings, "activeInputHandler"); // Old, new or both.
    std::string library = for_desktop(settings, "apiCompatibilityLevelPerPlatform");
    if (library.empty()) library = property(settings, "apiCompatibilityLevel");
    return {{"symbols", for_desktop(settings, "scriptingDefineSymbols")},
            {"il2cpp", for_desktop(settings, "scriptingBackend") == "1"},
            {"net_framework", library == "3"},
            {"no_input_manager", input == "1"},
            {"input_system", input == "1" || input == "2"}};
}

} // namespace

Json player_settings(const Project& project) {
    Json player = Json::object();
    const fs::path settings =
        project.folder.parent_path() / "ProjectSettings" / "ProjectSettings.asset";
    const fs::path options = project.folder / "csc.rsp";
    std::error_code ignored;
    for (const fs::path& file : {settings, options}) source::note_as_input(file);
    try {
        if (exists(settings, ignored)) player = settings_in(settings);
    } catch (const Trouble& trouble) {
        player["unread"] = fmt::format("ProjectSettings.asset {}", trouble.what());
    }
    if (exists(options, ignored)) player["csc_rsp"] = source::read_source(options).text;
    return player;
}

} // namespace tracecmp::project
