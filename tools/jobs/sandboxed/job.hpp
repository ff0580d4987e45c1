#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace tracecmp::jobs {

/// A command line of tracecmp's, with all that it needs.
struct SandboxJob {
    /// Their texts, by their paths from the job's current folder.
    std::map<std::string, std::string> files;
    std::vector<std::string> arguments;
    /// Further folders, which it sees read-only at their own paths: a course, for a check.
    std::vector<std::filesystem::path> readable;

    bool operator==(const SandboxJob&) const = default;
};

} // namespace tracecmp::jobs
