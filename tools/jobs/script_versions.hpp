// Which .cs files are compiled together. As a rule all are, but two files that declare the same
// class cannot be: they are two versions of it, and each version is run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tracecmp::jobs {

struct ScriptVersion {
    /// The first of its files that sets it apart from the other versions.
    std::string named_after;
    /// The script, and then the classes that it needs.
    std::vector<std::filesystem::path> files;
};

/// The first of `scripts` is the script. Each of `renamed` is a further version of that, unless it
/// declares a class of one of the other files. A file that has one version is in every version.
std::vector<ScriptVersion> versions_of(const std::vector<std::string>& scripts,
                                       const std::vector<std::string>& renamed);

} // namespace tracecmp::jobs
