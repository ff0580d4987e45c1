// Tells whether a file was saved, without reading it.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace tracecmp {

/// Changes with every save. A file that is not there has the default one.
struct FileStamp {
    using Time = std::chrono::sys_time<std::chrono::nanoseconds>;

    std::uint64_t inode = 0;
    std::int64_t size = 0;
    Time changed;

    bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& file);

} // namespace tracecmp
