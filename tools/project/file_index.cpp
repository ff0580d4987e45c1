#include "tools/project/file_index.hpp"

#include <map>

#include "tools/process/cache.hpp"
#include "tools/support/files.hpp"

namespace tracecmp::project {

namespace fs = std::filesystem;
using trace::Json;

namespace {

std::string stamp_text(const fs::path& file) {
    const FileStamp stamp = stamp_of(file);
    return fmt::format("{} {} {}", stamp.inode, stamp.size,
                       stamp.changed.time_since_epoch().count());
}

} // namespace

fs::path project_cache_folder(std::string_view key,
                              const std::function<void(const fs::path&)>& fill) {
    constexpr std::size_t folders_kept = 100;
    const auto fill_and_prune = [&](const fs::path& folder) {
        fill(folder);
        process::prune_cache("projects", folders_kept);
    };
    return process::cached_folder("projects", {key, stamp_text("/proc/self/exe")}, fill_and_prune);
}

std::vector<IndexedFile> indexed(const std::string& name, const std::vector<fs::path>& files,
                                 const std::function<Json(const fs::path&)>& read) {
    const auto leave_empty = [](const fs::path& /*folder*/) {};
    const fs::path saved = project_cache_folder(name, leave_empty) / "index.json";

    // A list of pairs, each a stamp and the facts. The stamp alone tells the file, by its inode.
    std::map<std::string, Json> known;
    for (Json& entry : exists(saved) ? trace::parse_json(read_file(saved)) : Json::array()) {
        if (entry.is_array() && entry.size() == 2) known.emplace(entry[0], std::move(entry[1]));
    }

    std::vector<IndexedFile> all;
    bool has_news = known.size() != files.size();
    for (const fs::path& file : files) {
        const std::string stamp = stamp_text(file);
        const auto found = known.find(stamp);
        has_news |= found == known.end();
        all.push_back({file, stamp, found != known.end() ? found->second : read(file)});
    }
    if (!has_news) return all;

    Json entries = Json::array();
    for (const IndexedFile& file : all) entries.push_back(Json::array({file.stamp, file.facts}));
    write_file(saved, trace::json_text(entries));
    return all;
}

} // namespace tracecmp::project
