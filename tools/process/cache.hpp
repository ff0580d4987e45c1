// What is slow to make is kept outside the source, under a name that is a hash of all that went
// into it. So nothing there is ever stale, and all of it may be deleted.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/process/scratch_folder.hpp"

namespace tracecmp::process {

/// $TRACECMP_CACHE, or else tracecmp under $XDG_CACHE_HOME or ~/.cache. The launcher uses it too.
std::filesystem::path cache_root();

/// If this variable names a file, each folder that a run asks for is added to it, as a line with
/// its path from cache_root().
inline constexpr const char* cache_log_variable = "TRACECMP_CACHE_LOG";

/// The folder for these `inputs`. If there is none, `fill` is given a scratch folder, which takes
/// that name only if `fill` returns: an interrupted or concurrent run leaves nothing half made.
/// The scratch folder of a run that was killed is removed by a later one. Without `fill` it starts
/// empty.
std::filesystem::path
cached_folder(std::string_view kind, const std::vector<std::string_view>& inputs,
              const std::function<void(const std::filesystem::path&)>& fill = {});

/// The same for what takes many seconds to make. A thread or a run that finds another one making it
/// waits for that, and does not make it too.
std::filesystem::path
cached_folder_made_once(std::string_view kind, const std::vector<std::string_view>& inputs,
                        const std::function<void(const std::filesystem::path&)>& fill);

/// Runs `work` when no other thread or run is at work with the same `inputs`.
void with_lock(const std::vector<std::string_view>& inputs, const std::function<void()>& work);

/// A folder that holds, under their own paths, the embedded files whose paths begin with `prefix`.
std::filesystem::path unpacked(std::string_view prefix);
/// The same for these files.
std::filesystem::path unpacked(const std::map<std::string, std::string>& texts_by_path);

/// For kinds that grow with every save: removes all but the `keep` folders that were used last.
/// One that was used in the last hour stays, since another run may still need it. Each kind is
/// pruned at most once in five minutes.
void prune_cache(std::string_view kind, std::size_t keep);

/// A file that holds `text` for a child to read, because a request can outgrow a command line. The
/// same name and text give the same path.
std::filesystem::path request_file(std::string_view text, std::string_view name = "request.json");

/// Runs `work` in a scratch folder among those of that kind, and then removes the folder.
void with_scratch_folder(std::string_view kind,
                         const std::function<void(const std::filesystem::path&)>& work);

} // namespace tracecmp::process
