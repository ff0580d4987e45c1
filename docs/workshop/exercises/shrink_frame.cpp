// Each ball's coroutine frame takes over 1,000 bytes. Get it down to 128 bytes or fewer, and change
// nothing that a player sees. To see what the bytes are for, run:
//
//     tracecmp show shrink_frame.cpp --layout
//
// Change `hop`, and leave `play` as it is. Do not just move the bytes to the heap: the check counts
// what `new` and the containers allocate too.
#include <array>
#include <cstdio>

#include "tools/entry/entry.hpp"

using namespace tracecmp::awaitable;
using tracecmp::engine::GameObject;

Task hop(GameObject& ball, float height, int steps) {
    std::array<Vector3, 64> path;
    for (int i = 0; i < steps; ++i) {
        const float t = static_cast<float>(i + 1) / static_cast<float>(steps);
        path.at(i) = {t, 4.0f * height * t * (1.0f - t), 0.0f};
    }

    for (int i = 0; i < steps; ++i) {
        ball.transform.position = path.at(i);
        {
            std::array<char, 256> label;
            std::snprintf(label.data(), label.size(), "%.2f m", ball.transform.position.y);
            ball.set_text(label.data());
        }
        co_await next_frame();
    }
}

Task play(Behaviour& self, GameObject& red, GameObject& blue, int steps) {
    self.start(hop(red, 1.0f, steps));
    co_await next_frame();
    self.start(hop(blue, 2.0f, steps));
}

TRACECMP_EFFECT(play, red, blue, steps = 8)
