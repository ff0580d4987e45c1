// Uses the names that the manual showed, as a game could. It prints what does not hold.
#include <cstdio>
#include <string>

#include "coroutines/awaitable/effect.hpp"
#include "coroutines/engine/player_loop.hpp"
#include "coroutines/generator/effect.hpp"

using namespace tracecmp::engine;
namespace awaitable = tracecmp::awaitable;

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
    if (!holds) std::printf("%d. %s\n", ++failures, what);
}

void use_the_maths() {
    GameObject object;
    expect(object.color.a == 1.0f && object.transform.rotation.w == 1.0f, "a new object");
    object.transform.position += lerp(Vector3{0, 0, 0}, Vector3{4, 0, 0}, 0.25f);
    expect(object.transform.position == Vector3::right, "a vector");
    expect(lerp(object.color, Color{0, 0, 0, 0}, 0.5f).a == 0.5f, "a colour");
    object.transform.rotate(0, 90, 0);
    expect(object.transform.rotation.y == Quaternion::euler(0, 90, 0).y, "a rotation");
    expect(mathf::lerp(0, 4, 0.5f) == 2 && mathf::smooth_step(0, 4, 0.5f) == 2 &&
               mathf::move_towards(0, 4, 2) == 2 && mathf::ping_pong(6, 4) == 2 &&
               mathf::repeat(6, 4) == 2 && mathf::clamp01(2) == 1 && mathf::sin(0) == 0,
           "Mathf");
}

struct UntilFrameThree : Condition {
    bool keep_waiting(World& world) override { return world.time.frame() < 3; }
};

/// A routine that is no coroutine. It holds the condition that it waits for.
struct Steps {
    std::string* log;
    int taken = 0;
    UntilFrameThree pause{};

    bool step(Waits& waits) {
        *log += std::to_string(waits.world.time.frame());
        switch (++taken) {
        case 1: waits.wait_next_frame(); return true;
        case 2: waits.wait_end_of_frame(); return true;
        case 3: waits.wait_condition(pause); return true;
        case 4: waits.wait_seconds(0.5f); return true;
        case 5: waits.wait_fixed_update(); return true;
        default: return false;
        }
    }
    [[nodiscard]] const void* address() const { return this; }
};

void use_a_routine_of_our_own() {
    std::string log;
    Scheduler<Steps> scheduler;
    BasicBehaviour<Scheduler<Steps>, Steps> self{scheduler};
    const CoroutineId id = self.start({&log});
    while (scheduler.can_resume(id)) run_frame(scheduler, 1.0f);
    expect(log == "011356" && !scheduler.running(), log.c_str());
}

struct OurNextFrame : std::suspend_always {
    static void await_suspend(awaitable::Handle waiting) {
        waiting.promise().scheduler->wait_next_frame();
    }
};

awaitable::Task count(int& steps) {
    ++steps;
    co_await OurNextFrame{};
    ++steps;
    co_await std::suspend_always{};
    ++steps;
}

void use_an_awaiter_of_our_own() {
    int steps = 0;
    awaitable::Runner runner{awaitable::Frames::pooled};
    awaitable::Behaviour self{runner};
    self.start(count(steps));
    for (int frame = 0; frame < 3; ++frame) run_frame(runner, 0.1f);
    expect(steps == 2 && runner.running(), "a task that no one resumes");
}

} // namespace

int main() {
    use_the_maths();
    use_a_routine_of_our_own();
    use_an_awaiter_of_our_own();
    if (failures == 0) std::puts("every header works");
    return failures;
}
