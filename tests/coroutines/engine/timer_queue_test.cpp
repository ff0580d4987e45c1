#include <catch2/catch_test_macros.hpp>

#include "coroutines/engine/timer_queue.hpp"

namespace tracecmp::testing::timer_queue_test {

using namespace engine;

TEST_CASE("The timers of stopped sleepers do not pile up") {
    CoroutineTable table;
    CoroutineOwner owner;
    TimerQueue timers;
    const CoroutineId sleeper = table.add(owner);
    timers.add(0, 5.0f, sleeper, table);
    for (int i = 0; i < 10'000; ++i) {
        const CoroutineId restarted = table.add(owner);
        timers.add(0, 1e9f, restarted, table);
        table.retire(restarted.slot);
        table.recycle(restarted.slot);
    }
    CHECK(timers.size() < 100);

    CoroutineQueue due;
    timers.collect_matured(5, due);
    CHECK(due == CoroutineQueue{sleeper});
}

TEST_CASE("Waits of very different lengths wake by deadline, and ties in the order added") {
    CoroutineTable table;
    CoroutineOwner owner;
    TimerQueue timers;
    const auto sleep = [&](double now, float seconds) {
        const CoroutineId sleeper = table.add(owner);
        timers.add(now, seconds, sleeper, table);
        return sleeper;
    };
    const CoroutineId at_100 = sleep(0, 100.0f);
    const CoroutineId at_101 = sleep(0, 101.0f);
    const CoroutineId at_200 = sleep(0, 200.0f);
    const CoroutineId at_99 = sleep(96, 3.0f);
    const CoroutineId also_at_100 = sleep(98, 2.0f);
    const CoroutineId at_98 = sleep(98, 1e-40f);
    const CoroutineId also_at_101 = sleep(98, 3.0f);

    CoroutineQueue due;
    timers.collect_matured(101, due);
    CHECK(due == CoroutineQueue{at_98, at_99, at_100, also_at_100, at_101, also_at_101});
    timers.collect_matured(200, due);
    CHECK(due.back() == at_200);
}

} // namespace tracecmp::testing::timer_queue_test
