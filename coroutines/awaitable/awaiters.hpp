// What a Task can co_await. `co_await x` asks x three things:
//
//   await_ready()     May we skip suspending? Never: in Unity every yield suspends.
//   await_suspend(h)  The coroutine is now suspended. Who will resume it? Here, a wait queue.
//   await_resume()    What is the value of the expression? Nothing.
//
// std::suspend_always gives the first and the last answer, so each awaiter adds the middle one.
// It need not keep the handle: the scheduler owns the Task, and knows which one is running.
// Its default argument is filled in at the co_await, which tells an observer the line.
#pragma once

#include <concepts>
#include <coroutine>
#include <source_location>
#include <utility>

#include "coroutines/awaitable/task.hpp"
#include "coroutines/engine/condition.hpp"

namespace tracecmp::awaitable {

using Where = std::source_location;

struct NextFrame : std::suspend_always {
    static void await_suspend(Handle waiting, Where where = Where::current()) {
        waiting.promise().scheduler->wait_next_frame(where);
    }
};

struct Seconds : std::suspend_always {
    float duration;

    void await_suspend(Handle waiting, Where where = Where::current()) const {
        waiting.promise().scheduler->wait_seconds(duration, where);
    }
};

struct FixedUpdate : std::suspend_always {
    static void await_suspend(Handle waiting, Where where = Where::current()) {
        waiting.promise().scheduler->wait_fixed_update(where);
    }
};

struct EndOfFrame : std::suspend_always {
    static void await_suspend(Handle waiting, Where where = Where::current()) {
        waiting.promise().scheduler->wait_end_of_frame(where);
    }
};

/// An awaiter lives in the frame for as long as the wait lasts, so the scheduler can point into it.
/// The first test runs in await_suspend, so an exception from that one surfaces in the body.
template <std::derived_from<engine::Condition> Condition> struct Polled : std::suspend_always {
    Condition condition;

    void await_suspend(Handle waiting, Where where = Where::current()) {
        waiting.promise().scheduler->wait_condition(condition, where);
    }
};

struct OtherCoroutine : std::suspend_always {
    engine::CoroutineId other;

    void await_suspend(Handle waiting, Where where = Where::current()) const {
        waiting.promise().scheduler->wait_coroutine(other, where);
    }
};

/// Many libraries would return the child's handle from await_suspend (symmetric transfer). That is
/// a tail call only in optimised builds, so the child goes to the scheduler's trampoline instead.
struct Child : std::suspend_always {
    Task& child;

    void await_suspend(Handle waiting, Where where = Where::current()) const {
        waiting.promise().scheduler->wait_child(std::move(child), where);
    }
};

constexpr NextFrame next_frame() { return {}; }
constexpr Seconds seconds(float duration) { return {{}, duration}; }
constexpr FixedUpdate fixed_update() { return {}; }
constexpr EndOfFrame end_of_frame() { return {}; }

inline Polled<engine::RealtimeWait> realtime_seconds(float duration) {
    return {{}, engine::RealtimeWait{duration}};
}
template <std::predicate Predicate> Polled<engine::Until<Predicate>> until(Predicate done) {
    return {{}, engine::Until{std::move(done)}};
}

/// `co_await self.start(child(self))`
inline OtherCoroutine operator co_await(engine::CoroutineId other) { return {{}, other}; }
/// `co_await child(self)`
inline Child operator co_await(Task&& child) { return {{}, child}; }

} // namespace tracecmp::awaitable
