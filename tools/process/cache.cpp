#include "tools/process/cache.hpp"

#include <chrono>
#include <fstream>
#include <ranges>
#include <system_error>

#include <dirent.h>

#include "tools/process/folder_lock.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/files.hpp"
#include "tools/support/fingerprint.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::process {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
    const std::string value = environment(name);
    return value.empty() ? fs::path{} : fs::absolute(value);
}

fs::path folder_for(std::string_view kind, const std::vector<std::string_view>& inputs) {
    return cache_root() / kind / fingerprint(inputs);
}

/// There may be thousands of other entries, and directory_iterator would make a path of each.
void remove_scratch_folders(const fs::path& folder) {
    DIR* const entries = opendir(folder.c_str());
    if (entries == nullptr) return;
    std::error_code ignored;
    while (const dirent* entry = readdir(entries)) {
        const std::string_view name = std::data(entry->d_name);
        if (name.starts_with(ScratchFolder::prefix) || name.ends_with(".old"))
            remove_all(folder / name, ignored);
    }
    closedir(entries);
}

/// Pruning looks at every folder of the kind, so a run leaves it if another has just done it.
bool takes_turn_to_prune(std::string_view kind) {
    const fs::path stamp = cache_root() / "locks" / fmt::format("{}.pruned", kind);
    std::error_code ignored;
    if (last_write_time(stamp, ignored) >
        fs::file_time_type::clock::now() - std::chrono::minutes{5})
        return false;
    create_directories(stamp.parent_path(), ignored);
    std::ofstream{stamp} << '\n';
    return true;
}

} // namespace

fs::path cache_root() {
    if (fs::path chosen = from_environment("TRACECMP_CACHE"); !chosen.empty()) return chosen;
    if (const fs::path caches = from_environment("XDG_CACHE_HOME"); !caches.empty())
        return caches / "tracecmp";
    if (const fs::path home = from_environment("HOME"); !home.empty())
        return home / ".cache/tracecmp";
    throw Trouble{"there is no HOME to keep a cache in: set TRACECMP_CACHE to a folder"};
}

fs::path cached_folder(std::string_view kind, const std::vector<std::string_view>& inputs,
                       const std::function<void(const fs::path&)>& fill) {
    fs::path folder = folder_for(kind, inputs);
    if (const std::string log = environment(cache_log_variable); !log.empty())
        std::ofstream{log, std::ios::app} << (kind / folder.filename()).string() + '\n';
    std::error_code error;
    if (exists(folder, error)) {
        last_write_time(folder, fs::file_time_type::clock::now(), error); // For prune_cache().
        return folder;
    }

    with_scratch_folder(kind, [&](const fs::path& scratch) {
        if (fill) fill(scratch);
        rename(scratch, folder, error);
    });
    if (error && !exists(folder))
        throw Trouble{"cannot make {}: {}", folder.string(), error.message()};
    return folder;
}

fs::path cached_folder_made_once(std::string_view kind, const std::vector<std::string_view>& inputs,
                                 const std::function<void(const fs::path&)>& fill) {
    std::error_code ignored;
    if (exists(folder_for(kind, inputs), ignored)) return cached_folder(kind, inputs, fill);
    fs::path folder;
    with_lock(inputs, [&] { folder = cached_folder(kind, inputs, fill); });
    return folder;
}

void with_lock(const std::vector<std::string_view>& inputs, const std::function<void()>& work) {
    // It is made in place. A rename would replace an empty folder that another run has locked.
    const fs::path locked = folder_for("locks", inputs);
    std::error_code ignored;
    create_directories(locked, ignored);
    const FolderLock lock{locked};
    lock.wait_until_alone();
    work();
}

void with_scratch_folder(std::string_view kind, const std::function<void(const fs::path&)>& work) {
    const fs::path parent = cache_root() / kind;
    std::error_code error;
    create_directories(parent, error);
    if (error) {
        throw Trouble{"cannot make {}: {}; TRACECMP_CACHE can name another folder", parent.string(),
                      error.message()};
    }
    // A run shares the lock while it has scratch folders here. So whoever can have it alone finds
    // only abandoned ones.
    const FolderLock lock{parent};
    if (lock.try_alone()) remove_scratch_folders(parent);
    lock.share();
    const ScratchFolder scratch{parent};
    work(scratch.path());
}

fs::path unpacked(std::string_view prefix) {
    std::map<std::string, std::string> files;
    for (const auto& [path, text] : embedded_files()) {
        if (path.starts_with(prefix)) files.emplace(path, text);
    }
    return unpacked(files);
}

fs::path unpacked(const std::map<std::string, std::string>& texts_by_path) {
    std::vector<std::string_view> inputs;
    for (const auto& [path, text] : texts_by_path) inputs.insert(inputs.end(), {path, text});
    return cached_folder("sources", inputs, [&](const fs::path& folder) {
        for (const auto& [path, text] : texts_by_path) {
            create_directories((folder / path).parent_path());
            write_file(folder / path, text);
        }
    });
}

void prune_cache(std::string_view kind, std::size_t keep) {
    if (!takes_turn_to_prune(kind)) return;
    std::error_code ignored;
    std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
    for (const fs::directory_entry& entry : fs::directory_iterator{cache_root() / kind, ignored})
        newest_first.emplace(entry.last_write_time(ignored), entry.path());

    const auto an_hour_ago = fs::file_time_type::clock::now() - std::chrono::hours{1};
    for (const auto& [used, folder] : newest_first | std::views::drop(keep)) {
        if (used > an_hour_ago) continue;
        // Renamed first, so that an interruption leaves nothing half removed under its name.
        const fs::path doomed = fs::path{folder}.replace_extension("old");
        rename(folder, doomed, ignored);
        remove_all(doomed, ignored);
    }
}

fs::path request_file(std::string_view text, std::string_view name) {
    const auto fill = [&](const fs::path& folder) {
        write_file(folder / name, text);
        prune_cache("requests", 0);
    };
    return cached_folder("requests", {name, text}, fill) / name;
}

} // namespace tracecmp::process
