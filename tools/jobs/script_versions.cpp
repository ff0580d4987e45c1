// Which .cs files are compiled together. As a rule all are, but two files that declare the same
// class cannot be: they are two versions of it, and each version is run.
#include <algorithm>
#include <ranges>
#include <set>

#include "tools/jobs/operands.hpp"
#include "tools/source/script_outline.hpp"

namespace tracecmp::jobs {
namespace {

struct ScriptFile {
    std::string path;
    std::set<std::string> types;

    [[nodiscard]] bool clashes_with(const ScriptFile& other) const {
        return std::ranges::find_first_of(types, other.types) != types.end();
    }
};

using ScriptFiles = std::vector<ScriptFile>;

bool clashes_with_any(const ScriptFile& file, const ScriptFiles& others) {
    return std::ranges::any_of(others, [&](const ScriptFile& it) { return file.clashes_with(it); });
}

/// For each version, the files that it brings. A file joins the first version that lacks its
/// classes.
std::vector<ScriptFiles> sort_into_versions(const std::vector<std::string>& scripts,
                                            const std::vector<std::string>& renamed) {
    std::vector<ScriptFiles> brought;
    const auto add = [&](const std::string& path, bool is_renamed) {
        const ScriptFile file{path, source::outline_of(path).types};
        auto version = std::ranges::find_if(
            brought, [&](const ScriptFiles& files) { return !clashes_with_any(file, files); });
        if (version == brought.end() || (is_renamed && version == brought.begin()))
            version = brought.emplace(brought.end());
        version->push_back(file);
    };
    for (const std::string& path : scripts) add(path, /*is_renamed=*/false);
    for (const std::string& path : renamed) add(path, /*is_renamed=*/true);
    return brought;
}

/// Where `file` goes among those of the version before. A renamed one replaces the script.
ScriptFiles::iterator place_for(const ScriptFile& file, ScriptFiles& files) {
    const auto old =
        std::ranges::find_if(files, [&](const ScriptFile& it) { return file.clashes_with(it); });
    return old != files.end() ? old : files.begin();
}

/// The next version: `brought`, and those of `files` that it does not replace.
ScriptFiles with_files_replaced(ScriptFiles files, const ScriptFiles& brought) {
    *place_for(brought.front(), files) = brought.front();
    for (const ScriptFile& file : brought | std::views::drop(1)) {
        if (!clashes_with_any(file, files)) files.push_back(file);
        *place_for(file, files) = file;
    }
    // Two old files may have become one.
    std::erase_if(files, [&](const ScriptFile& file) {
        return !std::ranges::contains(brought, file.path, &ScriptFile::path) &&
               clashes_with_any(file, brought);
    });
    return files;
}

} // namespace

std::vector<ScriptVersion> versions_of(const std::vector<std::string>& scripts,
                                       const std::vector<std::string>& renamed) {
    std::vector<ScriptVersion> versions;
    ScriptFiles files;
    for (const ScriptFiles& brought : sort_into_versions(scripts, renamed)) {
        if (versions.size() == 1) versions[0].named_after = place_for(brought[0], files)->path;
        files = versions.empty() ? brought : with_files_replaced(files, brought);
        ScriptVersion& version = versions.emplace_back(brought[0].path);
        for (const ScriptFile& file : files) version.files.emplace_back(file.path);
    }
    return versions;
}

} // namespace tracecmp::jobs
