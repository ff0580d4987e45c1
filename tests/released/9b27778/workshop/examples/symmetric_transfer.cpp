// Combo with the task that most C++ libraries have. A parent jumps straight into its child, and the
// child's end jumps straight back, so no scheduler has a say in the nesting.
#include <utility>

#include "tools/entry/entry.hpp"

using tracecmp::engine::Vector3;
using tracecmp::generator::Behaviour;

using AnyHandle = std::coroutine_handle<>;

class Task {
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct BackToParent : std::suspend_always {
        AnyHandle await_suspend(Handle child) noexcept { return child.promise().parent; }
    };

    struct promise_type {
        AnyHandle parent = std::noop_coroutine();

        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        BackToParent final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };

    explicit Task(Handle handle) : handle{handle} {}
    Task(Task&& other) noexcept : handle{std::exchange(other.handle, nullptr)} {}
    ~Task() {
        if (handle) handle.destroy();
    }

    // A Task is its own awaiter.
    bool await_ready() { return false; }
    AnyHandle await_suspend(AnyHandle parent) {
        handle.promise().parent = parent;
        return handle;
    }
    void await_resume() {}

    Handle handle;
};

// Whichever coroutine waits for the next frame.
AnyHandle waiting_for_frame;

struct NextFrame : std::suspend_always {
    void await_suspend(AnyHandle waiting) { waiting_for_frame = waiting; }
};

Task jab(Behaviour& self) {
    self.transform.position += Vector3::right;
    co_await NextFrame{};
    self.transform.position -= Vector3::right;
}

Task spin(Behaviour& self) {
    for (int i = 0; i < 2; ++i) {
        self.transform.rotate(0.0f, 90.0f, 0.0f);
        co_await NextFrame{};
    }
}

Task taunt(Behaviour& self) {
    self.log("taunt");
    co_return;
}

Task combo(Behaviour& self) {
    co_await jab(self);
    co_await spin(self);
    co_await taunt(self);
    self.log("combo");
}

// tracecmp calls tick() once a frame, for as long as it says true.
struct Player {
    Task task;

    bool tick() {
        waiting_for_frame.resume();
        return !task.handle.done();
    }
};

Player play(Behaviour& self) {
    Task task = combo(self);
    waiting_for_frame = task.handle;
    return {std::move(task)};
}

TRACECMP_EFFECT(play)
