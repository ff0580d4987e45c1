#include "tests/coroutines/rules/rig.hpp"

namespace tracecmp::testing::frame_test {

TEST_CASE("A frame runs fixed steps, Update, null and timed waits, LateUpdate, then its end",
          "[rule]") {
    const auto rig = each_runner();
    rig->in_update(
        [&] {
            rig->start({yield_null(), end_of_frame(), say("end")});
            rig->start({seconds(0.001f), say("timer")});
            rig->start({yield_null(), say("null")});
            rig->start({fixed_update(), say("fixed")});
        },
        1, 0.015f);
    rig->scripts = [&](Phase) { rig->scheduler().world.log("script"); };
    rig->run(1, 0.015f);
    CHECK(rig->log ==
          Lines{"2 script", "2 fixed", "2 script", "2 null", "2 timer", "2 script", "2 end"});
    CHECK(rig->phases == std::vector{Phase::fixed_update, Phase::after_fixed_update, Phase::update,
                                     Phase::after_update, Phase::after_update, Phase::late_update,
                                     Phase::end_of_frame});
}

TEST_CASE("A fixed step runs for each 0.02 s of time, and deltaTime inside it is 0.02", "[rule]") {
    const auto rig = each_runner();
    std::vector<float> deltas;
    const Operation note = act([&] { deltas.push_back(rig->time().delta()); });
    rig->scripts = [&](Phase phase) {
        if (phase == Phase::fixed_update) rig->scheduler().world.log("step");
    };
    rig->play({note, fixed_update(), note, yield_null(), note}, 4, 0.015f);
    CHECK(rig->log == Lines{"2 step", "3 step", "4 step"});
    CHECK(deltas == std::vector{0.015f, 0.02f, 0.015f});
}

TEST_CASE("Inside a fixed step, unscaled deltaTime is the step's real length", "[rule]") {
    const auto rig = each_runner();
    rig->time().scale = 2;
    std::vector<float> deltas;
    const Operation note = act([&] { deltas.push_back(rig->time().unscaled_delta()); });
    rig->play({note, fixed_update(), note}, 2, 0.015f);
    CHECK(deltas == std::vector{0.015f, 0.01f});
}

TEST_CASE("deltaTime is capped at a third of a second before scaling, and unscaled time is not",
          "[rule]") {
    const auto rig = each_runner();
    rig->time().scale = 2;
    rig->play({act([&] {
                   CHECK(rig->time().delta() == 2.0f / 3.0f);
                   CHECK(rig->time().unscaled_delta() == 5);
                   CHECK(rig->time().unscaled_time() == 5);
               }),
               realtime(4), say("real")},
              2, 5);
    CHECK(rig->log == Lines{"2 real"});
}

TEST_CASE("A change of timeScale applies from the next frame", "[rule]") {
    const auto rig = each_runner();
    std::vector<float> deltas;
    const Operation note = act([&] { deltas.push_back(rig->time().delta()); });
    rig->play({act([&] { rig->time().scale = 0.5f; }), note, yield_null(), note}, 2, 0.25f);
    CHECK(deltas == std::vector{0.25f, 0.125f});
}

TEST_CASE("At timeScale 0, null goes on while fixed steps and WaitForSeconds stall", "[rule]") {
    const auto rig = each_runner();
    rig->time().scale = 0;
    rig->play({seconds(0.001f), say("timer")}, 1);
    rig->play({fixed_update(), say("fixed")}, 1);
    rig->play({yield_null(), say("null")}, 50);
    CHECK(rig->log == Lines{"4 null"});
    CHECK(rig->time().delta() == 0);
    CHECK(rig->running());
}

TEST_CASE("Frames count from 1, and time is one deltaTime in the first", "[rule]") {
    const auto rig = each_runner();
    std::vector<double> times;
    const Operation note = act([&] { times.push_back(rig->time().frame_time()); });
    rig->play({say("start"), note, yield_null(), yield_null(), note}, 3, 0.1f);
    CHECK(rig->log == Lines{"1 start"});
    CHECK(rig->phases == std::vector{Phase::update});
    CHECK(times == std::vector{double{0.1f}, 3 * double{0.1f}});
}

TEST_CASE("Null waiters resume in the order they yielded, then timers by deadline, ties in order",
          "[rule]") {
    const auto rig = each_runner();
    rig->in_update(
        [&] {
            rig->start({seconds(0.008f), say("late")});
            rig->start({seconds(0.004f), say("tie 1")});
            rig->start({yield_null(), say("null 1")});
            rig->start({seconds(0.004f), say("tie 2")});
            rig->start({seconds(0.004f), say("tie 3")});
            rig->start({yield_null(), say("null 2")});
        },
        2);
    CHECK(rig->log == Lines{"2 null 1", "2 null 2", "2 tie 1", "2 tie 2", "2 tie 3", "2 late"});
}

} // namespace tracecmp::testing::frame_test
