#include "tools/support/file_stamp.hpp"

#include <sys/stat.h>

namespace tracecmp {

FileStamp stamp_of(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return {};
    return {status.st_ino, status.st_size,
            FileStamp::Time{std::chrono::seconds{status.st_ctim.tv_sec} +
                            std::chrono::nanoseconds{status.st_ctim.tv_nsec}}};
}

} // namespace tracecmp
