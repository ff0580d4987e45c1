// Wobble.cs as a Task: each awaiter puts the coroutine in the queue for its wait.
#include "coroutines/awaitable/effect.hpp"
#include "tools/entry/entry.hpp"

namespace tracecmp::awaitable {

Task wobble(Behaviour& self, float duration, float amplitude) {
    for (float t = 0.0f; t < duration; t += self.time().delta()) {
        self.transform.position = Vector3::right * (amplitude * mathf::sin(t * 30.0f));
        co_await next_frame();
    }
    co_await seconds(0.05f);
    self.transform.position = Vector3::zero;
}

// The entry point, and the parameters that --set can change.
TRACECMP_EFFECT(wobble, duration = 0.1, amplitude = 0.5)

} // namespace tracecmp::awaitable
