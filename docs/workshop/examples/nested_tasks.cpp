// A parent awaits a child, which throws. Control passes between them by symmetric transfer, and the
// exception travels in the child's promise.
#include <coroutine>
#include <cstdio>
#include <exception>
#include <stdexcept>

using AnyHandle = std::coroutine_handle<>;

class Task {
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct BackToParent {
        bool await_ready() noexcept { return false; }
        AnyHandle await_suspend(Handle child) noexcept { return child.promise().parent; }
        void await_resume() noexcept {}
    };

    struct promise_type {
        AnyHandle parent = std::noop_coroutine();
        std::exception_ptr exception;

        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        void return_void() {}
        void unhandled_exception() { exception = std::current_exception(); }
        BackToParent final_suspend() noexcept { return {}; }
    };

    explicit Task(Handle handle) : handle{handle} {}
    Task(const Task&) = delete;
    ~Task() { handle.destroy(); }

    bool await_ready() { return false; }
    AnyHandle await_suspend(AnyHandle parent) {
        handle.promise().parent = parent;
        return handle;
    }
    void await_resume() {
        if (handle.promise().exception) std::rethrow_exception(handle.promise().exception);
    }

    Handle handle;
};

Task child() {
    throw std::runtime_error{"no file"};
    co_return; // It is never reached, but it makes this function a coroutine.
}

Task parent() {
    try {
        co_await child();
    } catch (const std::exception& error) {
        std::printf("caught: %s\n", error.what());
    }
}

int main() { parent().handle.resume(); }
