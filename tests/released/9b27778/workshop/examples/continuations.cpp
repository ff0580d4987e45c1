// TimeWarp as a chain of callbacks. Each step hands over the rest of the effect, to be called in
// the next frame. A loop becomes recursion, and its counter a capture.
#include <functional>
#include <utility>

#include "tools/entry/entry.hpp"

using namespace tracecmp::generator;

using Rest = std::function<void()>;

Rest waiting;

void after_a_frame(Rest rest) { waiting = std::move(rest); }

void repeat(int i, int count, std::function<void(int)> body, Rest rest) {
    if (i == count) return rest();
    body(i);
    after_a_frame([=] { repeat(i + 1, count, body, rest); });
}

void time_warp(Behaviour& self) {
    const auto slide = [&self](int) { self.transform.position += {0.2f, 0.0f, 0.0f}; };
    const auto spin = [&self](int i) { self.transform.rotate(0.0f, 90.0f * i, 0.0f); };

    self.transform.position += Vector3::left;
    after_a_frame([=] { repeat(0, 4, slide, [=] { repeat(0, 4, spin, [] {}); }); });
}

// tracecmp calls tick() once a frame, for as long as it says true.
struct Chain {
    bool tick() {
        std::exchange(waiting, nullptr)();
        return waiting != nullptr;
    }
};

Chain play(Behaviour& self) {
    waiting = [&self] { time_warp(self); };
    return {};
}

TRACECMP_EFFECT(play)
