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

struct IndexedFile {
    std::filesystem::path path;
    /// Changes whenever the file does.
    std::string stamp;
    trace::Json facts;
};

/// A cached folder for something that was read from a project. Each build of this program has its
/// own, because another may read it otherwise.
std::filesystem::path
project_cache_folder(std::string_view key,
                     const std::function<void(const std::filesystem::path&)>& fill);

/// `name` tells this index from all others.
std::vector<IndexedFile>
indexed(const std::string& name, const std::vector<std::filesystem::path>& files,
        const std::function<trace::Json(const std::filesystem::path&)>& read);

} // namespace tracecmp::project
