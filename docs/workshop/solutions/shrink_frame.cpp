// The path is worked out a point at a time, so nothing needs to hold it. GCC keeps every local of a
// coroutine in its frame, even one that no suspension crosses. A plain function's are on the stack.
#include <array>
#include <cstdio>

#include "tools/entry/entry.hpp"

using namespace tracecmp::awaitable;
using tracecmp::engine::GameObject;

void place(GameObject& ball, float height, float t) {
    ball.transform.position = {t, 4.0f * height * t * (1.0f - t), 0.0f};
    std::array<char, 256> label;
    std::snprintf(label.data(), label.size(), "%.2f m", ball.transform.position.y);
    ball.set_text(label.data());
}

Task hop(GameObject& ball, float height, int steps) {
    for (int i = 0; i < steps; ++i) {
        place(ball, height, static_cast<float>(i + 1) / static_cast<float>(steps));
        co_await next_frame();
    }
}

Task play(Behaviour& self, GameObject& red, GameObject& blue, int steps) {
    self.start(hop(red, 1.0f, steps));
    co_await next_frame();
    self.start(hop(blue, 2.0f, steps));
}

TRACECMP_EFFECT(play, red, blue, steps = 8)
