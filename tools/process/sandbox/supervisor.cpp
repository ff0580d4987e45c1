#include "tools/process/sandbox/supervisor.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "tools/process/folder_names.hpp"
#include "tools/process/sandbox/call_filter.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::process {
namespace {

/// To list the mappings of a C# runtime takes longer than all the rest of a look.
constexpr std::size_t looks_between_mappings = 5;

/// Of the processes in /proc, or of the threads in /proc/N/task.
std::vector<pid_t> ids_in(const std::string& folder) {
    std::vector<pid_t> ids;
    const Descriptor listing{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    for_each_name(listing.number(), [&](const char* name) {
        if (const long id = std::strtol(name, nullptr, 10); id > 0)
            ids.push_back(static_cast<pid_t>(id));
    });
    return ids;
}

std::vector<pid_t> processes_of(pid_t session) {
    std::vector<pid_t> processes = ids_in("/proc");
    std::erase_if(processes, [&](pid_t process) { return getsid(process) != session; });
    return processes;
}

struct ThreadStatus {
    bool is_runnable = false;
    /// Of its whole process, without the files that it has mapped.
    std::size_t memory_bytes = 0;
};

/// Empty if the thread has gone. It stops reading once it has more than `most` bytes.
std::string read_about(const std::string& thread_folder, const char* name, std::size_t most) {
    Descriptor file{open((thread_folder + name).c_str(), O_RDONLY | O_CLOEXEC)};
    std::string text;
    while (text.size() <= most && file.read_some(text)) continue;
    return text;
}

/// The kernel escapes a line break in the thread's name, so the name cannot pose as a field.
ThreadStatus status_of(const std::string& thread_folder) {
    const std::string text = read_about(thread_folder, "status", 0); // One read gives it all.
    ThreadStatus status{.is_runnable = text.contains("\nState:\tR")};
    for (const std::string_view field :
         {"\nRssAnon:", "\nVmSwap:", "\nVmPTE:", "\nHugetlbPages:"}) {
        if (const std::size_t at = text.find(field); at != std::string::npos)
            status.memory_bytes += 1024 * std::strtoull(&text[at + field.size()], nullptr, 10);
    }
    return status;
}

/// The shared memory that is no file, each piece once, however many processes have it.
class SharedMemory {
public:
    /// Says whether the thread was still there. Its lines are like this one:
    /// 7f10-7f20 rw-s 00000000 00:01 2051          /dev/zero (deleted)
    bool add_mappings_of(const std::string& thread_folder) {
        if (listed_bytes_ > longest_listing) return true;
        const std::string text = read_about(thread_folder, "maps", longest_listing - listed_bytes_);
        listed_bytes_ += text.size();
        for (const std::string_view line : lines_in(text)) {
            const std::string_view permissions = line.substr(line.find(' ') + 1, 4);
            if (!permissions.ends_with('s')) continue; // It is private, and so already counted.
            // The files that can be mapped are counted as disk space, or are read-only.
            if (line.ends_with(" /dev/zero (deleted)") || line.contains(" [anon_shmem:"))
                inodes_.emplace(split_list(line, ' ').at(4));
        }
        return !text.empty();
    }

    [[nodiscard]] bool exceeds(std::size_t bytes) const {
        return listed_bytes_ > longest_listing || inodes_.size() * largest_shared_mapping > bytes;
    }

private:
    /// Tens of thousands of mappings. More would hold up the supervisor, and take kernel memory.
    static constexpr std::size_t longest_listing = std::size_t{4} << 20U;

    std::set<std::string> inodes_;
    std::size_t listed_bytes_ = 0;
};

} // namespace

std::size_t file_system_bytes(const Caps& caps) {
    constexpr std::size_t step = std::size_t{64} << 20U;
    return (caps.disk_bytes / step + 2) * step;
}

// At first the processes still have the machine's root. The sandbox's is known by its exact size.
bool Supervisor::find_file_system() {
    for (const pid_t process : processes_of(session_)) {
        Descriptor root{open(fmt::format("/proc/{}/root", process).c_str(), O_PATH | O_CLOEXEC)};
        struct statvfs found{};
        if (fstatvfs(root.number(), &found) == 0 &&
            found.f_blocks * found.f_frsize == file_system_bytes(caps_))
            root_ = std::move(root);
    }
    return root_.is_open();
}

std::optional<Cap> Supervisor::look() {
    struct statvfs disk{};
    fstatvfs(root_.number(), &disk);
    const std::size_t disk_bytes = (disk.f_blocks - disk.f_bfree) * disk.f_frsize;
    if (disk_bytes > caps_.disk_bytes || disk.f_files - disk.f_ffree > caps_.files)
        return Cap::disk;

    std::vector<pid_t> threads;
    std::size_t runnable = 0;
    std::size_t memory_bytes = disk_bytes;
    SharedMemory shared;
    const bool skips_listing = ++looks_ % looks_between_mappings != 0;
    for (const pid_t process : processes_of(session_)) {
        // Every thread is asked, because one that has ended reports no memory, even the first.
        std::size_t process_bytes = 0;
        bool is_listed = skips_listing;
        for (const pid_t thread : ids_in(fmt::format("/proc/{}/task", process))) {
            threads.push_back(thread);
            if (threads.size() > caps_.processes) return Cap::processes;
            const std::string folder = fmt::format("/proc/{}/task/{}/", process, thread);
            const ThreadStatus status = status_of(folder);
            is_listed = is_listed || shared.add_mappings_of(folder);
            runnable += status.is_runnable ? 1 : 0;
            process_bytes = std::max(process_bytes, status.memory_bytes);
        }
        memory_bytes += process_bytes;
    }
    if (memory_bytes > caps_.memory_bytes || shared.exceeds(caps_.memory_bytes - memory_bytes))
        return Cap::memory;
    cores_.enforce(threads, runnable);
    return std::nullopt;
}

} // namespace tracecmp::process
