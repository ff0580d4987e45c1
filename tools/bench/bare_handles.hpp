// Real coroutines with nothing around them: no scheduler, no waits, no way to stop one. No runner
// can do less, so this is the row that the runners' target is set against.
#pragma once

#include <coroutine>
#include <cstddef>
#include <utility>

#include "coroutines/engine/game_object.hpp"

namespace tracecmp::bench::bare {

/// A bump allocator for the frames of `count` calls of one coroutine, which all have one size.
class Arena {
public:
    explicit Arena(std::size_t count) : count_{count} {}

    void* allocate(std::size_t bytes) {
        if (memory_.empty()) [[unlikely]]
            memory_.resize(count_ * bytes);
        return &memory_[std::exchange(used_, used_ + bytes)];
    }
    /// Takes every frame back.
    void clear() { used_ = 0; }

private:
    std::size_t count_;
    engine::EngineVector<std::byte> memory_;
    std::size_t used_ = 0;
};

/// It owns nothing: whoever keeps the handle must destroy it.
struct Coroutine {
    struct Promise {
        static void* operator new(std::size_t bytes, Arena& arena, engine::GameObject& /*self*/) {
            return arena.allocate(bytes);
        }
        // NOLINTNEXTLINE(misc-new-delete-overloads): only new gets the arguments.
        static void operator delete(void* /*frame*/) {}

        Coroutine get_return_object() {
            return {std::coroutine_handle<Promise>::from_promise(*this)};
        }
        static std::suspend_always initial_suspend() noexcept { return {}; }
        static std::suspend_always final_suspend() noexcept { return {}; }
        static void return_void() noexcept {}
        [[noreturn]] static void unhandled_exception() { throw; }
    };
    using promise_type = Promise;

    std::coroutine_handle<> handle;
};

using Effect = Coroutine (*)(Arena&, engine::GameObject&);

Coroutine fade(Arena& arena, engine::GameObject& self);
Coroutine time_warp(Arena& arena, engine::GameObject& self);

} // namespace tracecmp::bench::bare
