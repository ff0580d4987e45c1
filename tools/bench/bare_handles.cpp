// The bodies are those in coroutines/awaitable/effects. Every suspension lasts one frame.
#include "tools/bench/bare_handles.hpp"

namespace tracecmp::bench::bare {

Coroutine fade(Arena& /*arena*/, engine::GameObject& self) {
    // NOLINTNEXTLINE(bugprone-float-loop-counter): its original counts in floats.
    for (float alpha = 1.0f; alpha >= 0.0f; alpha -= 0.1f) {
        self.color = {1.0f, 1.0f, 1.0f, alpha};
        co_await std::suspend_always{};
    }
}

Coroutine time_warp(Arena& /*arena*/, engine::GameObject& self) {
    self.transform.position += engine::Vector3::left;
    co_await std::suspend_always{};

    for (int i = 0; i < 4; ++i) {
        self.transform.position += {0.2f, 0.0f, 0.0f};
        co_await std::suspend_always{};
    }

    for (int i = 0; i < 4; ++i) {
        self.transform.rotate(0.0f, 90.0f * static_cast<float>(i), 0.0f);
        co_await std::suspend_always{};
    }
}

} // namespace tracecmp::bench::bare
