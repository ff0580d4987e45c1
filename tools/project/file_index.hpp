// Some facts about each of a project's files, kept in the cache between runs. A project has
// thousands of files, and only those that were saved since the last run are read again.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tools/trace/json.hpp"

namespace tracecmp::project {

/// The kind of the cache's folders that hold what was read from projects.
inline constexpr std::string_view project_cache = "projects";

struct IndexedFile {
    std::filesystem::path path;
    /// Changes whenever the file does.
    std::string stamp;
    trace::Json facts;
};

/// For the key of anything cached that this program has read: another build may read it otherwise.
std::string stamp_of_reader();

/// `name` tells this index from all others.
std::vector<IndexedFile>
indexed(const std::string& name, const std::vector<std::filesystem::path>& files,
        const std::function<trace::Json(const std::filesystem::path&)>& read);

} // namespace tracecmp::project
