// The program's calls of the pthread functions behind std::mutex and std::shared_mutex come here
// first. The linker sends a call of f to __wrap_f, and one of __real_f to f.
#include <filesystem>

#include <fmt/format.h>
#include <pthread.h>

#include "tools/record/protocol/watcher.hpp"
#include "tools/record/protocol/watcher_lock.hpp"

// NOLINTBEGIN(*-reserved-identifier)
extern "C" {
decltype(pthread_mutex_lock) __real_pthread_mutex_lock;
decltype(pthread_mutex_trylock) __real_pthread_mutex_trylock;
decltype(pthread_mutex_timedlock) __real_pthread_mutex_timedlock;
decltype(pthread_mutex_unlock) __real_pthread_mutex_unlock;
decltype(pthread_rwlock_wrlock) __real_pthread_rwlock_wrlock;
decltype(pthread_rwlock_rdlock) __real_pthread_rwlock_rdlock;
decltype(pthread_rwlock_trywrlock) __real_pthread_rwlock_trywrlock;
decltype(pthread_rwlock_tryrdlock) __real_pthread_rwlock_tryrdlock;
decltype(pthread_rwlock_unlock) __real_pthread_rwlock_unlock;
}

namespace tracecmp::protocol {
namespace {

using inspect::address_of;

enum class Access : std::uint8_t { exclusive, shared };

/// Passes on the result of a call that locks.
int note_lock(int result, const void* mutex, Access access = Access::exclusive) {
    if (Watcher* active = result == 0 ? active_watcher() : nullptr) {
        const WatcherLock lock;
        active->locks.locked(address_of(mutex), access == Access::shared);
    }
    return result;
}

void note_unlock(const void* mutex) {
    if (Watcher* active = active_watcher()) {
        const WatcherLock lock;
        active->locks.unlocks(address_of(mutex));
    }
}

bool is_only_thread() {
    std::error_code error;
    return std::ranges::distance(std::filesystem::directory_iterator{"/proc/self/task", error}) ==
           1;
}

/// Locks as `real_lock` does. If this thread has held the mutex across a suspension, it tries
/// without waiting first: a recursive mutex, or a second reader's lock, can be had.
template <class Mutex>
int lock_watched(Mutex* mutex, int (*real_lock)(Mutex*), int (*try_lock)(Mutex*),
                 Access access = Access::exclusive) {
    Watcher* active = active_watcher();
    const auto is_suspect = [&] {
        const WatcherLock lock;
        return active->locks.is_held_across_suspension(address_of(mutex));
    };
    if (active == nullptr || !is_suspect()) return note_lock(real_lock(mutex), mutex, access);
    if (try_lock(mutex) == 0) return note_lock(0, mutex, access);
    {
        const WatcherLock lock;
        const Site& here = active->locks.report_wanted_again(address_of(mutex));
        send_json({{"deadlock", fmt::format("it is deadlocked at {}, where it waits for a mutex "
                                            "that its own thread holds",
                                            here.text())},
                   {"is_alone", is_only_thread()}});
    }
    const int result = real_lock(mutex);
    {
        const WatcherLock lock;
        send_json({{"deadlock", ""}});
    }
    return note_lock(result, mutex, access);
}

} // namespace

extern "C" {

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
    return lock_watched(mutex, __real_pthread_mutex_lock, __real_pthread_mutex_trylock);
}
int __wrap_pthread_mutex_trylock(pthread_mutex_t* mutex) {
    return note_lock(__real_pthread_mutex_trylock(mutex), mutex);
}
int __wrap_pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* until) {
    return note_lock(__real_pthread_mutex_timedlock(mutex, until), mutex);
}
int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
    note_unlock(mutex);
    return __real_pthread_mutex_unlock(mutex);
}

int __wrap_pthread_rwlock_wrlock(pthread_rwlock_t* mutex) {
    return lock_watched(mutex, __real_pthread_rwlock_wrlock, __real_pthread_rwlock_trywrlock);
}
int __wrap_pthread_rwlock_rdlock(pthread_rwlock_t* mutex) {
    return lock_watched(mutex, __real_pthread_rwlock_rdlock, __real_pthread_rwlock_tryrdlock,
                        Access::shared);
}
int __wrap_pthread_rwlock_trywrlock(pthread_rwlock_t* mutex) {
    return note_lock(__real_pthread_rwlock_trywrlock(mutex), mutex);
}
int __wrap_pthread_rwlock_tryrdlock(pthread_rwlock_t* mutex) {
    return note_lock(__real_pthread_rwlock_tryrdlock(mutex), mutex, Access::shared);
}
int __wrap_pthread_rwlock_unlock(pthread_rwlock_t* mutex) {
    note_unlock(mutex);
    return __real_pthread_rwlock_unlock(mutex);
}

} // extern "C"

} // namespace tracecmp::protocol
// NOLINTEND(*-reserved-identifier)
