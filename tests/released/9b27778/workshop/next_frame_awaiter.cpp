// await_ready says that there is something to wait for, and await_suspend says who will resume us.
// With the first alone, the coroutine would sleep for ever.
#include "tools/entry/entry.hpp"

using tracecmp::awaitable::Behaviour;
using tracecmp::awaitable::Task;

struct NextFrame {
    // May the coroutine go straight on, without suspending?
    bool await_ready() const { return false; }

    // It is now suspended. Who will resume it?
    void await_suspend(std::coroutine_handle<Task::promise_type> waiting) const {
        waiting.promise().scheduler->wait_next_frame();
    }

    // It has been resumed. What is the value of the co_await expression?
    void await_resume() const {}
};

Task fade(Behaviour& self) {
    for (float alpha = 1.0f; alpha >= 0.0f; alpha -= 0.1f) {
        self.color = {1.0f, 1.0f, 1.0f, alpha};
        co_await NextFrame{};
    }
}

TRACECMP_EFFECT(fade)
