// The stage is now the place in the function, and the count a loop variable: the compiler keeps
// both in the frame. The functor's mistake, ending a frame early, has no place left to hide.
#include "tools/entry/entry.hpp"

using namespace tracecmp::generator;

std::generator<Wait> time_warp(Behaviour& self) {
    self.transform.position += Vector3::left;
    co_yield next_frame();

    for (int i = 0; i < 4; ++i) {
        self.transform.position += {0.2f, 0.0f, 0.0f};
        co_yield next_frame();
    }

    for (int i = 0; i < 4; ++i) {
        self.transform.rotate(0.0f, 90.0f * i, 0.0f);
        co_yield next_frame();
    }
}

TRACECMP_EFFECT(time_warp)
