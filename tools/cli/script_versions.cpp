#include "tools/cli/script_versions.hpp"

#include <algorithm>
#include <set>

#include "tools/subjects/script_outline.hpp"

namespace tracecmp::cli {
namespace {

/// The versions of one file, oldest first.
struct Lineage {
    std::vector<std::string> files;
    std::set<std::string> types;
};

/// With `is_renamed`, a file that shares no class with any other joins the first.
void add_file(const std::string& file, bool is_renamed, std::vector<Lineage>& lineages) {
    std::set<std::string> types = subjects::outline_of(file).types;
    auto lineage = std::ranges::find_if(lineages, [&](const Lineage& earlier) {
        return std::ranges::find_first_of(earlier.types, types) != earlier.types.end();
    });
    if (lineage == lineages.end())
        lineage = is_renamed ? lineages.begin() : lineages.emplace(lineages.end());
    lineage->files.push_back(file);
    lineage->types.merge(types);
}

} // namespace

std::vector<ScriptVersion> versions_of(const std::vector<std::string>& scripts,
                                       const std::vector<std::string>& renamed) {
    if (scripts.empty()) return {};
    std::vector<Lineage> lineages;
    for (const std::string& file : scripts) add_file(file, /*is_renamed=*/false, lineages);
    for (const std::string& file : renamed) add_file(file, /*is_renamed=*/true, lineages);

    std::vector<ScriptVersion> versions;
    for (std::size_t number = 0;; ++number) {
        // The first version goes by the file that the second replaces, if there is a second.
        const auto changed = std::ranges::find_if(lineages, [&](const Lineage& lineage) {
            return lineage.files.size() > std::max<std::size_t>(number, 1);
        });
        if (changed == lineages.end() && number > 0) return versions;

        ScriptVersion& version = versions.emplace_back(
            changed != lineages.end() ? changed->files[number] : scripts.front());
        for (const Lineage& lineage : lineages)
            version.files.emplace_back(lineage.files[std::min(number, lineage.files.size() - 1)]);
    }
}

} // namespace tracecmp::cli
