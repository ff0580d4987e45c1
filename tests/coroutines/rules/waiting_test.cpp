#include <limits>
#include <tuple>

#include "tests/coroutines/rules/rig.hpp"

namespace tracecmp::testing::waiting_test {

TEST_CASE("A start runs the routine at once, up to its first yield", "[rule]") {
    const auto rig = each_runner();
    rig->in_update(
        [&] {
            CHECK(rig->start({say("before"), yield_null(), say("after")}));
            CHECK(rig->log == Lines{"1 before"});
        },
        1);
}

TEST_CASE("A routine that never yields gives no coroutine", "[rule]") {
    const auto rig = each_runner();
    CHECK_FALSE(rig->play({say("all")}, 1));
    CHECK(rig->log == Lines{"1 all"});
    CHECK_FALSE(rig->running());
}

TEST_CASE("null resumes in the next frame, never later in the same one", "[rule]") {
    const auto rig = each_runner();
    rig->play({yield_null(), say("a"), fixed_update(), say("b"), yield_null(), say("c")}, 5, 0.02f);
    CHECK(rig->log == Lines{"2 a", "3 b", "4 c"});
}

TEST_CASE("Any other object acts as null", "[rule]") {
    const auto rig = each_runner();
    rig->play({yield_zero(), say("a"), yield_zero(), say("b")}, 3);
    CHECK(rig->log == Lines{"2 a", "3 b"});
}

TEST_CASE("WaitForSeconds takes the frame counts that were reported of Unity", "[rule]") {
    const auto rig = each_runner();
    const auto [t, scale, frames] = GENERATE(table<float, float, int>({{1.0f, 1.0f, 101},
                                                                       {1.0f, 0.5f, 201},
                                                                       {0.105f, 1.0f, 11},
                                                                       {0.005f, 1.0f, 1},
                                                                       {0.0f, 1.0f, 1},
                                                                       {1e-30f, 1.0f, 1}}));
    rig->time().scale = scale;
    rig->play({seconds(t), say("woke")}, 300);
    CHECK(rig->log == Lines{std::to_string(1 + frames) + " woke"});
}

TEST_CASE("A wait of zero or less acts as null, even at timeScale 0", "[rule]") {
    const auto rig = each_runner();
    rig->time().scale = 0;
    rig->play({seconds(0), say("a"), seconds(-1), say("b")}, 3);
    CHECK(rig->log == Lines{"2 a", "3 b"});
}

TEST_CASE("A wait of NaN or infinity never resumes", "[rule]") {
    const auto rig = each_runner();
    const float t =
        GENERATE(std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity());
    const CoroutineId id = rig->play({seconds(t), say("woke")}, 10);
    CHECK(rig->log.empty());
    CHECK_FALSE(rig->running());
    CHECK_FALSE(rig->scheduler().can_resume(id));
}

TEST_CASE("The same wait counts afresh from each yield", "[rule]") {
    const auto rig = each_runner();
    rig->play({seconds(0.5f), say("a"), seconds(0.5f), say("a")}, 1, 0.25f);
    rig->play({seconds(0.5f), say("b")}, 5, 0.25f);
    CHECK(rig->log == Lines{"3 a", "4 b", "5 a"});
}

TEST_CASE("WaitForEndOfFrame resumes in the same frame, and from that phase in the next",
          "[rule]") {
    const auto rig = each_runner();
    rig->play({end_of_frame(), say("a"), end_of_frame(), say("b")}, 3);
    CHECK(rig->log == Lines{"1 a", "2 b"});
}

TEST_CASE("WaitForFixedUpdate resumes once per fixed step, so twice in a long frame", "[rule]") {
    const auto rig = each_runner();
    rig->play({fixed_update(), say("a"), fixed_update(), say("b"), fixed_update(), say("c")}, 3,
              0.041f);
    CHECK(rig->log == Lines{"2 a", "2 b", "3 c"});
}

TEST_CASE("A predicate is tested at the yield, then once a frame among the null waiters",
          "[rule]") {
    const auto rig = each_runner();
    const auto test = [&] {
        rig->scheduler().world.log("test");
        return rig->time().frame() == 3;
    };
    const Operation wait =
        GENERATE(true, false) ? until(test) : wait_while([&] { return !test(); });
    rig->in_update(
        [&] {
            rig->start({wait, say("resumed")});
            rig->start({yield_null(), say("null")});
        },
        5);
    CHECK(rig->log == Lines{"1 test", "2 test", "2 null", "3 test", "3 resumed"});
}

TEST_CASE("A predicate that holds at the yield costs a frame, and is not tested again", "[rule]") {
    const auto rig = each_runner();
    int tests = 0;
    rig->play({until([&] { return ++tests == 1; }), say("resumed")}, 3);
    CHECK(rig->log == Lines{"2 resumed"});
    CHECK(tests == 1);
}

TEST_CASE("WaitForSecondsRealtime runs on unscaled time", "[rule]") {
    const auto rig = each_runner();
    rig->time().scale = 0;
    rig->play({realtime(0.5f), say("woke")}, 5, 0.25f);
    CHECK(rig->log == Lines{"3 woke"});
}

TEST_CASE("A real-time deadline is set at the first poll, and cleared when it passes", "[rule]") {
    engine::World world;
    engine::RealtimeWait wait{1};
    world.time.begin_frame(10);
    for (int use = 0; use < 2; ++use) {
        CHECK(wait.keep_waiting(world));
        world.time.begin_frame(1);
        CHECK_FALSE(wait.keep_waiting(world));
    }
}

} // namespace tracecmp::testing::waiting_test
