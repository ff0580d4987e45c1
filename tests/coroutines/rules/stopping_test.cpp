#include <stdexcept>

#include "tests/coroutines/rules/rig.hpp"

namespace tracecmp::testing::stopping_test {

TEST_CASE("StopCoroutine stops that coroutine alone, whatever it waits for", "[rule]") {
    const auto rig = each_runner();
    const Operation wait =
        GENERATE(yield_null(), seconds(0.015f), fixed_update(), realtime(0.015f), end_of_frame());
    rig->in_update(
        [&] {
            rig->start({wait, say("a")});
            const CoroutineId stopped = rig->start({wait, say("stopped")});
            rig->start({wait, say("b")});
            rig->stop(stopped);
        },
        5);
    REQUIRE(rig->log.size() == 2);
    CHECK(rig->log[0].ends_with(" a"));
    CHECK(rig->log[1].ends_with(" b"));
}

TEST_CASE("StopAllCoroutines, Destroy and SetActive(false) stop coroutines; disabling does not",
          "[rule]") {
    const auto rig = each_runner();
    rig->play({seconds(0.025f), say("a")}, 1);
    rig->play({nest(Kind::child, {yield_null(), say("b")})}, 1);

    const std::string how =
        GENERATE(as<std::string>{}, "stop all", "destroy", "deactivate", "disable");
    if (how == "stop all") rig->stop_all();
    if (how == "destroy") rig->destroy_object();
    if (how == "deactivate") rig->set_active(false);
    if (how == "disable") rig->set_enabled(false);
    rig->set_active(true);
    rig->run(5);
    CHECK(rig->log == (how == "disable" ? Lines{"3 b", "4 a"} : Lines{}));
    CHECK_FALSE(rig->running());
}

TEST_CASE("Nothing starts on an inactive object") {
    const auto rig = each_runner();
    rig->set_active(false);
    CHECK_FALSE(rig->play({say("ran"), yield_null()}, 1));
    CHECK(rig->log == Lines{"1 Coroutine could not be started: the game object is inactive"});
}

TEST_CASE("A coroutine that stops itself runs on to its next yield, whatever that is", "[rule]") {
    const auto rig = each_runner();
    const Operation wait = GENERATE(yield_null(), seconds(0.001f),
                                    until([] -> bool { throw std::logic_error{"tested"}; }),
                                    nest(Kind::child, {say("child")}));
    rig->play({yield_null(), act([&] { rig->stop_all(); }), say("on"), wait, say("never")}, 5);
    CHECK(rig->log == Lines{"2 on"});
    CHECK_FALSE(rig->running());
}

TEST_CASE("A child that stops its parent still has the parent's locals until it yields") {
    const auto rig = each_runner();
    auto local = std::make_shared<int>();
    const std::weak_ptr<int> watch = local;
    const Script child{yield_null(), act([&] { rig->stop_all(); }),
                       act([&] { CHECK_FALSE(watch.expired()); }), say("on"), yield_null()};
    rig->in_update(
        [&] { rig->start({nest(Kind::child, child), act([kept = std::move(local)] {})}); }, 3);
    CHECK(rig->log == Lines{"2 on"});
    CHECK(watch.expired());
}

TEST_CASE("A stop calls no Dispose, and frees what the coroutine held", "[rule]") {
    const auto rig = each_runner();
    const auto held = std::make_shared<int>();
    const CoroutineId id = rig->play({yield_null(), act([held] {})}, 1);
    REQUIRE(held.use_count() == 2);
    rig->stop(id);
    CHECK(held.use_count() == 1);
    CHECK(rig->log.empty()); // The lowered rig's Dispose logs.
}

TEST_CASE("An exception is logged by its message, and ends that coroutine alone", "[rule]") {
    const auto rig = each_runner();
    rig->in_update(
        [&] {
            CHECK_FALSE(rig->start({fail_with("at once")}));
            rig->start({yield_null(), fail_with("later"), say("never")});
            rig->start({yield_null(), say("other")});
        },
        3);
    CHECK(rig->log == Lines{"1 at once", "2 later", "2 other"});
    CHECK_FALSE(rig->running());
}

TEST_CASE("A predicate that throws ends its coroutine") {
    const auto rig = each_runner();
    const int frame = GENERATE(1, 3);
    rig->play({until([&] {
                   return rig->time().frame() == frame && (throw std::runtime_error{"boom"}, true);
               }),
               say("never")},
              5);
    CHECK(rig->log == Lines{std::to_string(frame) + " boom"});
    CHECK_FALSE(rig->running());
}

TEST_CASE("A predicate may stop its own coroutine") {
    const auto rig = each_runner();
    const int frame = GENERATE(1, 3);
    const auto stop_in_time = [&] {
        if (rig->time().frame() == frame) rig->stop_all();
        return rig->time().frame() == frame;
    };
    rig->play({until(stop_in_time), say("never")}, 5);
    CHECK(rig->log.empty());
    CHECK_FALSE(rig->running());
}

TEST_CASE("A stale handle is safe to stop, even once its slot serves another coroutine") {
    const auto rig = each_runner();
    const CoroutineId stale = rig->play({yield_null()}, 2);
    const CoroutineId fresh = rig->play({yield_null(), say("fresh")}, 1);
    REQUIRE(fresh.slot == stale.slot);
    rig->stop(stale);
    rig->stop({});
    rig->stop({.slot = 1'000'000, .generation = 1});
    rig->run(1);
    CHECK(rig->log == Lines{"4 fresh"});
}

TEST_CASE("A stopped sleeper's timer does not wake the coroutine that took its slot") {
    const auto rig = each_runner();
    rig->stop(rig->play({seconds(0.025f)}, 1));
    rig->play({seconds(0.095f), say("woke")}, 20);
    CHECK(rig->log == Lines{"12 woke"});
}

TEST_CASE("Another runner's handle does not match a free slot") {
    const auto rig = each_runner();
    engine::CoroutineTable other;
    engine::CoroutineOwner owner;
    rig->play({yield_null()}, 2);
    for (int i = 0; i < 4; ++i) {
        const CoroutineId foreign = other.add(owner);
        rig->stop(foreign);
        other.retire(foreign.slot);
        other.recycle(foreign.slot);
    }
    CHECK_FALSE(rig->running());
}

TEST_CASE("StopAllCoroutines ends, although a destructor that it runs starts a coroutine") {
    const auto rig = each_runner();
    const auto start_another = [&](void* /*nothing*/) { rig->start({yield_null(), say("again")}); };
    rig->play({yield_null(), act([guard = std::shared_ptr<void>{nullptr, start_another}] {})}, 1);
    rig->stop_all();
    rig->run(2);
    CHECK(rig->log == Lines{"1 Coroutine could not be started: the game object is inactive"});
}

TEST_CASE("An object stays inactive if a destructor deactivates it during StopAllCoroutines") {
    const auto rig = each_runner();
    const auto deactivate = [&](void* /*nothing*/) { rig->set_active(false); };
    rig->play({yield_null(), act([guard = std::shared_ptr<void>{nullptr, deactivate}] {})}, 1);
    rig->stop_all();
    rig->play({say("started")}, 1);
    CHECK(rig->log == Lines{"2 Coroutine could not be started: the game object is inactive"});
}

} // namespace tracecmp::testing::stopping_test
