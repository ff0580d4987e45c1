#include "tools/process/sandbox/core_share.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <set>

#include <sched.h>
#include <sys/resource.h>

namespace tracecmp::process {
namespace {

/// More threads than this, all wanting a core at once, are more than any compiler or runtime has.
constexpr std::size_t most_runnable_threads = 8;
constexpr int lowest_priority = 19;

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

} // namespace

CoreShare::CoreShare() : core_{core_table().take_least_used()} {}

CoreShare::~CoreShare() { core_table().give_back(core_); }

void CoreShare::enforce(const std::vector<pid_t>& threads, std::size_t runnable) {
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
