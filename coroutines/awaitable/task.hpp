// The return type of an awaitable effect, and its promise: all that the compiler asks for before
// a function may say co_await. It finds the promise through Task::promise_type, and rewrites the
// function as:
//
//   frame = operator new(size);                           // holds the promise, parameters, locals
//   Task task = promise.get_return_object();              // what the caller gets
//   co_await promise.initial_suspend();                   // the call returns here
//   try {
//       the body;
//       promise.return_void();
//   } catch (...) {
//       promise.unhandled_exception();
//   }
//   co_await promise.final_suspend();                     // done() is true from here
//
// Suspending arranges nothing by itself. A Task that awaits a bare std::suspend_always is in no
// queue, and is never resumed: that is the job of those in awaiters.hpp.
#pragma once

#include <coroutine>
#include <utility>

#include "coroutines/awaitable/frame_allocation.hpp"
#include "coroutines/engine/behaviour.hpp"
#include "coroutines/engine/scheduler.hpp"

namespace tracecmp::awaitable {

class Runner;
class Task;
using Scheduler = engine::Scheduler<Task>;
using Behaviour = engine::BasicBehaviour<Runner, Task>;

/// Lives in the coroutine's frame. The compiler calls these members; no one else does. The base
/// class decides only where the frame's memory comes from, which a promise need not do.
struct Promise : FrameAllocation {
    /// Lets an awaiter find the queues from the handle that it is given.
    Scheduler* scheduler = nullptr;

    Task get_return_object();
    /// Calling the function only makes the frame. The body starts when the task is started.
    static std::suspend_always initial_suspend() noexcept { return {}; }
    /// The frame outlasts the body, so that the Task can ask done() and then destroy it.
    static std::suspend_always final_suspend() noexcept { return {}; }
    static void return_void() noexcept {}
    /// Passes the exception out of resume(), to the scheduler, which logs it.
    [[noreturn]] static void unhandled_exception() { throw; }
};

using Handle = std::coroutine_handle<Promise>;

/// Owns one coroutine frame, and destroys it wherever it is suspended. Give it to
/// Behaviour::start, or co_await it from another Task.
class [[nodiscard]] Task {
public:
    using promise_type = Promise;

    explicit Task(Handle handle) : handle_{handle} {}
    Task(Task&& other) noexcept : handle_{std::exchange(other.handle_, nullptr)} {}
    Task& operator=(Task other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Task() {
        if (handle_) handle_.destroy();
    }

    /// Runs the body to its next co_await, and says whether there is more to do. There is no
    /// yielded value to inspect: the awaiter has already told the scheduler what to wait for.
    bool step(Scheduler& scheduler) {
        const Handle handle = handle_; // A local need not be read again after resume().
        handle.promise().scheduler = &scheduler;
        handle.resume();
        return !handle.done();
    }

    [[nodiscard]] const void* address() const { return handle_.address(); }

private:
    Handle handle_;
};

inline Task Promise::get_return_object() { return Task{Handle::from_promise(*this)}; }

} // namespace tracecmp::awaitable

extern template class tracecmp::engine::Scheduler<tracecmp::awaitable::Task>;
