#include "tools/support/files.hpp"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <tuple>

#include <sys/stat.h>
#include <unistd.h>

#include "tools/support/trouble.hpp"

namespace tracecmp {
namespace {

/// Where a chain of symbolic links ends. Unlike canonical(), it does not need a file to be there.
std::filesystem::path link_target(const std::filesystem::path& path) {
    constexpr int most_links = 40; // As in Linux.
    std::filesystem::path target = path;
    std::error_code ignored;
    for (int links = 0; is_symlink(target, ignored); ++links) {
        if (links == most_links)
            throw Trouble{"cannot write {}: its symbolic links form a loop", path.string()};
        target = target.parent_path() / read_symlink(target);
    }
    return target;
}

} // namespace

std::string read_file(const std::filesystem::path& path) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        throw Trouble{"cannot read {}: it is a directory", path.string()};
    }
    const std::ifstream file{path, std::ios::binary};
    if (!file) {
        throw Trouble{"cannot read {}: {}", path.string(), std::generic_category().message(errno)};
    }
    std::ostringstream text;
    text << file.rdbuf();
    return std::move(text).str();
}

void write_file(const std::filesystem::path& path, std::string_view text) {
    const std::filesystem::path target = link_target(path);
    struct stat old{};
    const bool replaces = stat(target.c_str(), &old) == 0;
    // The rename would replace a device or a pipe with a plain file, and a read-only file too.
    if (replaces && !S_ISREG(old.st_mode))
        throw Trouble{"cannot write {}: it is not a plain file", path.string()};
    if (replaces && access(target.c_str(), W_OK) != 0)
        throw Trouble{"cannot write {}: {}", path.string(), std::generic_category().message(errno)};

    // It is named after the thread, since several may write into one folder at once.
    const std::filesystem::path partial =
        target.parent_path() / fmt::format(".tracecmp-{}", gettid());
    std::ofstream file{partial, std::ios::binary};
    if (file && replaces) {
        // Only root may give a file away, and some file systems have no modes. Neither is an error.
        std::ignore = chown(partial.c_str(), old.st_uid, old.st_gid);
        chmod(partial.c_str(), old.st_mode);
    }
    file << text;
    file.close();

    std::error_code error;
    if (file) {
        std::filesystem::rename(partial, target, error);
    } else {
        error = {errno, std::generic_category()};
    }
    if (error) {
        std::error_code ignored;
        std::filesystem::remove(partial, ignored);
        throw Trouble{"cannot write {}: {}", path.string(), error.message()};
    }
}

void make_folder(const std::filesystem::path& path) {
    if (path.empty()) return;
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw Trouble{"cannot make the folder {}: {}", path.string(), error.message()};
}

void create_files(const std::vector<NewFile>& files) {
    std::vector<std::string> made;
    for (const NewFile& file : files) {
        std::ofstream out{file.name, std::ios::binary | std::ios::noreplace};
        if (out) made.push_back(file.name);
        if (out << file.text << std::flush) continue;

        const std::error_code cause{errno, std::generic_category()};
        std::error_code ignored;
        for (const std::string& name : made) std::filesystem::remove(name, ignored);
        if (cause == std::errc::file_exists)
            throw Trouble{"{} is already there, so nothing was written", file.name};
        throw Trouble{"cannot write {}: {}", file.name, cause.message()};
    }
}

bool is_under(const std::filesystem::path& path, const std::filesystem::path& folder) {
    const std::filesystem::path within = path.lexically_relative(folder);
    return !within.empty() && *within.begin() != "..";
}

FileStamp stamp_of(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return {};
    return {status.st_ino, status.st_size,
            FileStamp::Time{std::chrono::seconds{status.st_ctim.tv_sec} +
                            std::chrono::nanoseconds{status.st_ctim.tv_nsec}}};
}

} // namespace tracecmp
