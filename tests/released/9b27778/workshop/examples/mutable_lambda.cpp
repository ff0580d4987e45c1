// TimeWarp as a lambda that counts its calls. The order of events is hidden in the arithmetic.
#include <functional>

#include "tools/entry/entry.hpp"

using namespace tracecmp::generator;

// tracecmp calls tick() once a frame, for as long as it says true.
struct EachFrame {
    std::function<bool()> tick;
};

EachFrame time_warp(Behaviour& self) {
    return {[&self, frame = 0]() mutable {
        ++frame;
        if (frame == 1) {
            self.transform.position += Vector3::left;
        } else if (frame <= 5) {
            self.transform.position += {0.2f, 0.0f, 0.0f};
        } else if (frame <= 9) {
            self.transform.rotate(0.0f, 90.0f * (frame - 6), 0.0f);
        }
        return frame <= 9;
    }};
}

TRACECMP_EFFECT(time_warp)
