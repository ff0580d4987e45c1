// Captures belong to the lambda object, and the frame holds only a pointer to that. Parameters are
// copied into the frame. So a lambda that is a coroutine captures nothing, and is passed what it
// needs.
#include "tools/entry/entry.hpp"

using namespace tracecmp::generator;

std::generator<Wait> countdown(Behaviour& self, int beats) {
    const auto count = [](Behaviour& self, int beats) -> std::generator<Wait> {
        for (int left = beats; left > 0; --left) {
            self.transform.scale = Vector3::one * static_cast<float>(left);
            co_yield seconds(0.25f * static_cast<float>(left));
        }
        self.log("go");
    };
    return count(self, beats);
}

TRACECMP_EFFECT(countdown, beats = 3)
