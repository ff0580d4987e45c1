// Uses each header that version 0.1 installs, as a game could. It prints what does not hold.
#include <cstdio>
#include <string>

#include "coroutines/awaitable/awaiters.hpp"
#include "coroutines/awaitable/effect.hpp"
#include "coroutines/awaitable/frame_pool.hpp"
#include "coroutines/awaitable/runner.hpp"
#include "coroutines/awaitable/task.hpp"
#include "coroutines/engine/allocation_label.hpp"
#include "coroutines/engine/behaviour.hpp"
#include "coroutines/engine/clock.hpp"
#include "coroutines/engine/color.hpp"
#include "coroutines/engine/condition.hpp"
#include "coroutines/engine/coroutine_id.hpp"
#include "coroutines/engine/coroutine_table.hpp"
#include "coroutines/engine/game_object.hpp"
#include "coroutines/engine/mathf.hpp"
#include "coroutines/engine/observer.hpp"
#include "coroutines/engine/on_exit.hpp"
#include "coroutines/engine/phase.hpp"
#include "coroutines/engine/player_loop.hpp"
#include "coroutines/engine/prefetch.hpp"
#include "coroutines/engine/quaternion.hpp"
#include "coroutines/engine/random.hpp"
#include "coroutines/engine/scheduler.hpp"
#include "coroutines/engine/slot_array.hpp"
#include "coroutines/engine/timer_queue.hpp"
#include "coroutines/engine/vector3.hpp"
#include "coroutines/engine/waits.hpp"
#include "coroutines/engine/world.hpp"
#include "coroutines/generator/effect.hpp"
#include "coroutines/generator/runner.hpp"
#include "coroutines/generator/wait.hpp"

using namespace tracecmp::engine;
namespace awaitable = tracecmp::awaitable;

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
    if (!holds) std::printf("%d. %s\n", ++failures, what);
}

template <Cause why> struct Labelled {
    static constexpr Cause cause = why;
};

char letter_for(Cause cause) {
    switch (cause) {
    case Cause::engine: return 'e';
    case Cause::state_machine: return 'm';
    case Cause::coroutine_wrapper: return 'c';
    case Cause::wait: return 'w';
    case Cause::box: return 'b';
    case Cause::closure: return 'l';
    case Cause::delegate: return 'd';
    case Cause::string: return 's';
    case Cause::frame_pool: return 'p';
    }
    return '?';
}

void use_labels() {
    const AllocationLabel label{Labelled<Cause::box>::cause, "int", 2};
    const AllocationLabel* current = AllocationLabel::current();
    expect(current->cause == Cause::box && letter_for(current->cause) == 'b', "a label's cause");
    expect(static_cast<int>(Cause::frame_pool) == 8, "a cause's number");
    expect(current->csharp_type == "int" && current->length == 2, "a label's details");
}

void use_the_parts() {
    CoroutineTable table;
    CoroutineOwner owner;
    const CoroutineId parent = table.add(owner);
    const CoroutineId child = table.add_child(parent.slot);
    expect(table.child(parent.slot) == child.slot && owner.newest == child.slot, "a child");
    expect(table.state(parent.slot) == CoroutineState::blocked, "a blocked parent");
    table.set_state(child.slot, CoroutineState::polled);
    expect(table.alive(child) && !table.is_active(child), "a polled child");

    TimerQueue timers;
    timers.add(0.0, 1.0f, child, table);
    CoroutineQueue due;
    timers.collect_matured(1.0, due);
    expect(due == CoroutineQueue{child} && timers.size() == 0, "a timer");

    SlotArray<std::string> names;
    names.make_room_for(child.slot);
    names.emplace(child.slot, "child");
    prefetch_around(&names[child.slot]);
    expect(names[child.slot] == "child", "a slot");
    names.destroy(child.slot);

    awaitable::FramePool pool;
    void* frame = pool.allocate(64);
    pool.deallocate(frame, 64);
    expect(pool.allocate(64) == frame, "a pooled frame");
}

/// A routine that is no coroutine. It holds the condition that it waits for.
struct Steps {
    std::string* log;
    int taken = 0;
    RealtimeWait pause{1.5f};

    bool step(Waits& waits) {
        *log += std::to_string(waits.world.time.frame());
        switch (++taken) {
        case 1: waits.continue_at_once(); return true;
        case 2: waits.wait_end_of_frame(); return true;
        case 3: waits.wait_condition(pause); return true;
        case 4: waits.wait_seconds(2.0f * Clock::max_delta); return true;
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
    expect(log == "001356" && !scheduler.running(), log.c_str());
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
    Waits& waits = runner;
    for (int frame = 0; frame < 3; ++frame) {
        waits.begin_frame(0.1f);
        runner.resume_due(Phase::after_update);
    }
    expect(steps == 2 && runner.running(), "a task that no one resumes");
}

} // namespace

int main() {
    use_labels();
    use_the_parts();
    use_a_routine_of_our_own();
    use_an_awaiter_of_our_own();
    if (failures == 0) std::puts("every header works");
    return failures;
}
