// Wobble.cs as a std::generator: it yields a value that says what to wait for.
#include "coroutines/generator/effect.hpp"
#include "tools/entry/entry.hpp"

namespace tracecmp::generator {

std::generator<Wait> wobble(Behaviour& self, float duration, float amplitude) {
    for (float t = 0.0f; t < duration; t += self.time().delta()) {
        self.transform.position = Vector3::right * (amplitude * mathf::sin(t * 30.0f));
        co_yield next_frame();
    }
    co_yield seconds(0.05f);
    self.transform.position = Vector3::zero;
}

// The entry point, and the parameters that --set can change.
TRACECMP_EFFECT(wobble, duration = 0.1, amplitude = 0.5)

} // namespace tracecmp::generator
