#include "tools/project/project_scripts.hpp"

#include <algorithm>

#include "tools/project/file_index.hpp"
#include "tools/project/player_settings.hpp"
#include "tools/source/script_outline.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

namespace fs = std::filesystem;
using trace::Json;

Json names_declared_in(const fs::path& script) {
    try {
        const source::DeclaredNames names = source::outline_of(script).declared;
        return {{"types", names.types},
                {"extensions", names.extension_methods},
                {"bases", names.bases},
                {"namespaces", names.namespaces},
                {"global_using", names.has_global_using}};
    } catch (const Trouble&) {
        // It is taken to hold the class that it is named after. If that is needed, the host says
        // why the file cannot be read.
        return {{"types", Json::array({script.stem().native()})}};
    }
}

/// A named file stands for itself. One from outside the project is taken for another version of the
/// project's file of that name.
std::vector<fs::path> replaced_by(const fs::path& named, const Project& project) {
    std::vector<fs::path> namesakes = project.scripts;
    const std::string ending = '/' + named.filename().string();
    std::erase_if(namesakes,
                  [&](const fs::path& file) { return !file.native().ends_with(ending); });
    std::error_code ignored;
    const auto itself = std::ranges::find_if(
        namesakes, [&](const fs::path& file) { return equivalent(file, named, ignored); });
    return itself != namesakes.end() ? std::vector{*itself} : namesakes;
}

} // namespace

Json project_request(const Project& project, const std::vector<fs::path>& named) {
    std::set<std::string> replaced;
    for (const fs::path& file : named) {
        for (const fs::path& old : replaced_by(file, project)) replaced.insert(old);
    }

    Json files = Json::array();
    for (IndexedFile& file : indexed("declared names in " + project.folder.string(),
                                     project.scripts, names_declared_in)) {
        if (replaced.contains(file.path)) continue;
        file.facts["path"] = file.path.native();
        file.facts["stamp"] = file.stamp;
        files.push_back(std::move(file.facts));
    }
    return {{"script", absolute(named.front()).lexically_normal()},
            {"files", std::move(files)},
            {"player", player_settings(project)}};
}

void note_files_taken(const Json& replies) {
    for (const Json& path : replies.value("taken", Json::array()))
        source::note_as_input(path.get<std::string>());
}

std::string files_taken(const Project& project, const Json& replies) {
    std::vector<std::string> names;
    for (const Json& path : replies.value("taken", Json::array()))
        names.push_back(fs::path{path.get<std::string>()}.filename());
    const std::string folder = proximate(project.folder).native().contains("..")
                                   ? project.folder
                                   : proximate(project.folder);
    if (names.empty()) return "it needs no other file of the project in " + folder;
    return fmt::format("it is compiled with {} of the project in {}: {}",
                       counted(std::ssize(names), "file"), folder, first_few(names, 60));
}

} // namespace tracecmp::project
