// Whole files in and out. Each function throws Trouble that names the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tracecmp {

std::string read_file(const std::filesystem::path& path);

/// Writes beside `path` and then renames, so that the file is there whole or not at all. A file
/// that is replaced keeps its permissions, and a symbolic link is written through.
void write_file(const std::filesystem::path& path, std::string_view text);

struct NewFile {
    std::string name;
    std::string text;
};

/// Writes them all, or leaves none of them behind. It overwrites nothing.
void create_files(const std::vector<NewFile>& files);

} // namespace tracecmp
