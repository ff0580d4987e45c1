// A coroutine type for small test programs. It owns nothing, so that they can make every mistake.
#pragma once

#include <coroutine>
#include <cstdio>

template <class Final> struct BasicTask {
    struct promise_type {
        BasicTask get_return_object() {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always initial_suspend() { return {}; }
        Final final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<> handle;
};

using Task = BasicTask<std::suspend_always>;
using SelfDestroyingTask = BasicTask<std::suspend_never>;

inline Task in_header() { co_return; }
