// A port of CameraShake.cs with one mistake in it. docs/guides/porting.md finds it.
#include "tools/entry/entry.hpp"

using namespace tracecmp::awaitable;

Task shake(Behaviour& self, float duration, float magnitude) {
    const Vector3& origin = self.transform.position;
    float elapsed = 0.0f;
    while (elapsed < duration) {
        const float x = self.random().range(-1.0f, 1.0f) * magnitude;
        self.transform.position = origin + Vector3{x, 0.0f, 0.0f};
        elapsed += self.time().delta();
        co_await next_frame();
    }
    self.transform.position = origin;
}

TRACECMP_EFFECT(shake, duration, magnitude)
