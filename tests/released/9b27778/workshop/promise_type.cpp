// The body waits at its start for the scheduler, and the frame waits at its end for ~Task. An
// exception is passed out of resume(), so the scheduler can tell a failure from an end.
#include <cassert>
#include <stdexcept>

#include "tools/entry/entry.hpp"

using namespace tracecmp::engine;

// Owns one coroutine frame.
class Task {
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct promise_type {
        Scheduler<Task>* scheduler = nullptr;

        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        void return_void() {}
        void unhandled_exception() { throw; }
        std::suspend_always final_suspend() noexcept { return {}; }
    };

    explicit Task(Handle handle) : handle_{handle} {}
    Task(Task&& other) noexcept : handle_{std::exchange(other.handle_, nullptr)} {}
    ~Task() {
        if (handle_) handle_.destroy();
    }

    // The scheduler calls this. It says whether there is more to do.
    bool step(Scheduler<Task>& scheduler) {
        handle_.promise().scheduler = &scheduler;
        handle_.resume();
        return !handle_.done();
    }

    const void* address() const { return handle_.address(); }

private:
    Handle handle_;
};

Scheduler<Task>& scheduler_of(Task::Handle waiting) {
    assert(waiting.promise().scheduler && "the body ran before its first step()");
    return *waiting.promise().scheduler;
}

struct NextFrame : std::suspend_always {
    void await_suspend(Task::Handle waiting) { scheduler_of(waiting).wait_next_frame(); }
};

struct Child : std::suspend_always {
    explicit Child(Task task) : task{std::move(task)} {}
    void await_suspend(Task::Handle waiting) { scheduler_of(waiting).wait_child(std::move(task)); }

    Task task;
};

using Behaviour = tracecmp::entry::BehaviourOf<Task>;

Task recoil(Behaviour& self) {
    self.transform.position += Vector3::left;
    co_return;
}

Task fire(Behaviour& self) {
    self.start(recoil(self));
    co_await NextFrame{};
    throw std::runtime_error{"jammed"};
}

// The child throws, so the scheduler must log that and never resume this parent.
Task misfire(Behaviour& self) {
    co_await Child{fire(self)};
    self.log("hit");
}

TRACECMP_EFFECT(misfire)
