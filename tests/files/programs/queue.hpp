// Two coroutine types and a queue that resumes them, for the programs that make mistakes.
#pragma once

#include <coroutine>
#include <cstddef>
#include <cstdio>
#include <deque>
#include <utility>
#include <vector>

inline std::deque<std::coroutine_handle<>> queue;

struct Later : std::suspend_always {
    static void await_suspend(std::coroutine_handle<> handle) { queue.push_back(handle); }
};

inline void drain() {
    while (!queue.empty()) {
        const std::coroutine_handle<> next = queue.front();
        queue.pop_front();
        next.resume();
    }
}

/// It starts at once, and frees itself.
struct Job {
    struct promise_type {
        static Job get_return_object() { return {}; }
        static std::suspend_never initial_suspend() { return {}; }
        static std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
};

/// The same, with a frame from a pool that gives out the last one that it got back.
struct PooledJob {
    struct promise_type : Job::promise_type {
        static PooledJob get_return_object() { return {}; }
        static void* operator new(std::size_t /*bytes*/) {
            if (spare.empty()) return ::operator new(1024);
            void* frame = spare.back();
            spare.pop_back();
            return frame;
        }
        static void operator delete(void* frame) { spare.push_back(frame); }
        static inline std::vector<void*> spare;
    };
};
