// A game loop with one coroutine of each kind. A game would choose one kind, and have one runner.
#include <cstdio>

#include "coroutines/awaitable/effect.hpp"
#include "coroutines/engine/player_loop.hpp"
#include "coroutines/generator/effect.hpp"

namespace awaitable = tracecmp::awaitable;
namespace generator = tracecmp::generator;

namespace {

awaitable::Task slide_open(awaitable::Behaviour& door) {
    co_await awaitable::seconds(0.5f);
    while (door.transform.position.x < 2.0f) {
        door.transform.position.x += 4.0f * door.time().delta();
        co_await awaitable::next_frame();
    }
}

std::generator<generator::Wait> blink(generator::Behaviour& lamp) {
    while (true) {
        lamp.color.a = 1.0f - lamp.color.a;
        co_yield generator::next_frame();
    }
}

} // namespace

int main() {
    // A runner outlives its objects. An object stops its coroutines when it is destroyed.
    awaitable::Runner tasks{awaitable::Frames::pooled};
    generator::Runner generators;
    awaitable::Behaviour door{tasks};
    generator::Behaviour lamp{generators};
    door.start(slide_open(door));
    lamp.start(blink(lamp));

    constexpr float dt = 0.25f;
    for (int frame = 1; frame <= 4; ++frame) {
        run_frame(tasks, dt);
        run_frame(generators, dt);
        std::printf("frame %d: door at %g, lamp %s\n", frame, door.transform.position.x,
                    lamp.color.a > 0.0f ? "on" : "off");
    }
}
