// The coroutine suspends, and nothing keeps its handle.
#include <coroutine>
#include <cstdio>

struct Detached {
    struct promise_type {
        Detached get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        void return_void() {}
        void unhandled_exception() {}
        std::suspend_never final_suspend() noexcept { return {}; }
    };
};

Detached greet() {
    co_await std::suspend_always{};
    std::puts("hello");
}

int main() { greet(); }
