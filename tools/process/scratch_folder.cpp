#include "tools/process/scratch_folder.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "tools/process/folder_names.hpp"
#include "tools/process/process_group.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::process {
namespace {

struct ScratchRecord {
    std::atomic<bool> is_in_use = false;
    std::array<char, PATH_MAX> path{};
    /// The name that it has while a signal's handler removes it.
    std::array<char, PATH_MAX> doomed_path{};
};

/// A fixed table, because a signal handler reads it.
constinit std::array<ScratchRecord, 128> scratch_records{};

/// std::filesystem::remove_all allocates, which a signal handler may not.
void remove_tree(int parent, const char* name) {
    if (unlinkat(parent, name, 0) == 0) return;
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return;
    for_each_name(folder, [&](const char* inner) { remove_tree(folder, inner); });
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

} // namespace

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
    static std::mutex making; // So that two threads do not take the same record.
    const std::scoped_lock lock{making};
    auto* const record = std::ranges::find_if(
        scratch_records, [](const ScratchRecord& it) { return !it.is_in_use; });
    if (record == scratch_records.end())
        throw Trouble{"no more than {} temporary folders can be in use", scratch_records.size()};
    catch_fatal_signals();

    std::string name = absolute(parent / fmt::format("{}XXXXXX", prefix)).string();
    if (mkdtemp(name.data()) == nullptr) {
        throw Trouble{"cannot make a folder in {}: {}", parent.string(),
                      std::generic_category().message(errno)};
    }
    path_ = name;
    *fmt::format_to_n(record->path.data(), PATH_MAX - 1, "{}", name).out = '\0';
    *fmt::format_to_n(record->doomed_path.data(), PATH_MAX - 1, "{}.old", name).out = '\0';
    record->is_in_use = true;
    record_ = static_cast<std::size_t>(record - scratch_records.begin());
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
    scratch_records[record_].is_in_use = false;
}

void ScratchFolder::remove_all_now() {
    for (const ScratchRecord& record : scratch_records) {
        // Renamed first, so that no other thread adds to it, or puts the rest of it in the cache.
        if (record.is_in_use && std::rename(record.path.data(), record.doomed_path.data()) == 0)
            remove_tree(AT_FDCWD, record.doomed_path.data());
    }
}

} // namespace tracecmp::process
