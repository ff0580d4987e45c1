// Whole files in and out. Each function throws Trouble that names the file and the cause.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tracecmp {

std::string read_file(const std::filesystem::path& path);

/// Writes beside `path` and then renames, so that the file is there whole or not at all. A file
/// that is replaced keeps its permissions, and a symbolic link is written through.
void write_file(const std::filesystem::path& path, std::string_view text);

/// With those above it. It does nothing if the folder is there, or `path` is empty.
void make_folder(const std::filesystem::path& path);

/// Whether `path` is `folder` or lies below it. Both must be canonical. It never throws.
bool is_under(const std::filesystem::path& path, const std::filesystem::path& folder);

struct NewFile {
    std::string name;
    std::string text;
};

/// Writes them all, or leaves none of them behind. It overwrites nothing.
void create_files(const std::vector<NewFile>& files);

/// Changes with every save. A file that is not there has the default one.
struct FileStamp {
    using Time = std::chrono::sys_time<std::chrono::nanoseconds>;

    std::uint64_t inode = 0;
    std::int64_t size = 0;
    Time changed;

    bool operator==(const FileStamp&) const = default;
};

/// Tells whether a file was saved, without reading it. It never throws.
FileStamp stamp_of(const std::filesystem::path& file);

} // namespace tracecmp
