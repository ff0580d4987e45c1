#pragma once

#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace tracecmp::process {

/// A lock on a folder. The kernel takes it away when the run dies.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder)
        : descriptor_{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)} {}
    ~FolderLock() { close(descriptor_); }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    [[nodiscard]] bool try_alone() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }
    void wait_until_alone() const { flock(descriptor_, LOCK_EX); }
    void share() const { flock(descriptor_, LOCK_SH); }

private:
    int descriptor_;
};

} // namespace tracecmp::process
