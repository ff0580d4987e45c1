#include "tools/process/sandbox/supervisor.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <set>

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "tools/process/folder_names.hpp"
#include "tools/process/sandbox/call_filter.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::process {
namespace {

/// More threads than this, all wanting a core at once, are more than any compiler or runtime has.
constexpr std::size_t most_runnable_threads = 8;
constexpr int lowest_priority = 19;
/// To list the mappings of a C# runtime takes longer than all the rest of a look.
constexpr std::size_t looks_between_mappings = 5;

/// Those that this process may use. A sandbox starts with the same.
const cpu_set_t& usable_cores() {
    static const cpu_set_t cores = [] {
        cpu_set_t found{};
        sched_getaffinity(0, sizeof found, &found);
        return found;
    }();
    return cores;
}

/// Which core each running sandbox has.
class CoreTable {
public:
    std::size_t take_least_used() {
        const std::scoped_lock lock{mutex_};
        std::optional<std::size_t> best;
        // It begins at the current core, so that two servers need not both choose core 0.
        const auto first = static_cast<std::size_t>(std::max(sched_getcpu(), 0));
        for (std::size_t step = 0; step < CPU_SETSIZE; ++step) {
            const std::size_t core = (first + step) % CPU_SETSIZE;
            if (CPU_ISSET(core, &usable_cores()) != 0 &&
                (!best || taken_.count(core) < taken_.count(*best)))
                best = core;
        }
        return *taken_.insert(best.value_or(first));
    }
    void give_back(std::size_t core) {
        const std::scoped_lock lock{mutex_};
        taken_.erase(taken_.find(core));
    }
    bool has_several_sandboxes() {
        const std::scoped_lock lock{mutex_};
        return taken_.size() > 1;
    }

private:
    std::mutex mutex_;
    std::multiset<std::size_t> taken_;
};

CoreTable& core_table() {
    static CoreTable table;
    return table;
}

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
    const std::string text = read_about(thread_folder, "status", 0);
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
            const std::size_t flags = line.find(' ');
            if (line.substr(flags + 1).find('s') != 3) continue;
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

Supervisor::Supervisor(pid_t session, const Caps& caps)
    : session_{session}, caps_{caps}, core_{core_table().take_least_used()} {}

Supervisor::~Supervisor() { core_table().give_back(core_); }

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
    share_cores(threads, runnable);
    return std::nullopt;
}

/// A sandbox that runs alone may use every core, as a command does. Beside others it keeps to one.
/// A greedy one keeps to one for good, and gives way there to anything else.
void Supervisor::share_cores(const std::vector<pid_t>& threads, std::size_t runnable) {
    is_greedy_ = is_greedy_ || runnable > most_runnable_threads;
    const bool was_pinned = is_pinned_;
    is_pinned_ = is_greedy_ || core_table().has_several_sandboxes();
    if (!is_pinned_ && !was_pinned) return;

    cpu_set_t own{};
    CPU_SET(core_, &own);
    for (const pid_t thread : threads) {
        sched_setaffinity(thread, sizeof own, is_pinned_ ? &own : &usable_cores());
        if (is_greedy_) setpriority(PRIO_PROCESS, static_cast<id_t>(thread), lowest_priority);
    }
}

} // namespace tracecmp::process
