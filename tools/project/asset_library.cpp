#include "tools/project/asset_library.hpp"

#include "tools/project/file_index.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

namespace fs = std::filesystem;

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
