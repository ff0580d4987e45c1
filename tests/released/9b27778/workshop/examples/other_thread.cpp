// A coroutine runs on whichever thread resumes it, and the awaiter decides which that is.
#include <thread>

#include "tools/entry/entry.hpp"

using namespace tracecmp::awaitable;

// The main thread waits here for the other, which keeps the example free of races.
struct NewThread : std::suspend_always {
    void await_suspend(std::coroutine_handle<> waiting) {
        std::thread{[waiting] { waiting.resume(); }}.join();
    }
};

// Within one function, a compiler may assume that the thread never changes.
[[gnu::noipa]] std::thread::id this_thread() { return std::this_thread::get_id(); }

Task wander(Behaviour& self) {
    const std::thread::id home = this_thread();
    co_await NewThread{};
    self.log(this_thread() == home ? "main thread" : "another thread");
    co_await next_frame();
    self.log(this_thread() == home ? "main thread" : "another thread");
}

TRACECMP_EFFECT(wander)
