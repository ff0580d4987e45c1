#include "tests/coroutines/rules/rig.hpp"

namespace tracecmp::testing::nesting_test {

namespace {

Kind each_form() { return GENERATE(Kind::child, Kind::start_and_join); }

/// `depth` children within one another. The innermost waits two frames.
Script nested(int depth) {
    if (depth == 0) return {yield_null(), yield_null(), say("innermost")};
    return {{.kind = Kind::child, .script = [depth] { return nested(depth - 1); }}};
}

} // namespace

TEST_CASE("A child's first step runs at once, and its parent resumes directly after its last",
          "[rule]") {
    const auto rig = each_runner();
    const Kind form = each_form();
    rig->in_update(
        [&] {
            rig->start({nest(form, {say("first"), yield_null(), say("last")}), say("parent")});
            rig->start({say("other"), yield_null(), say("other")});
        },
        3);
    CHECK(rig->log == Lines{"1 first", "1 other", "2 last", "2 parent", "2 other"});
}

TEST_CASE("A child that ends without yielding costs its parent one frame", "[rule]") {
    const auto rig = each_runner();
    rig->play({nest(each_form(), {say("child")}), say("parent")}, 3);
    CHECK(rig->log == Lines{"1 child", "2 parent"});
}

TEST_CASE("Waiting for a coroutine that has ended continues at once", "[rule]") {
    const auto rig = each_runner();
    const CoroutineId ended = rig->play({yield_null()}, 2);
    rig->play({join(ended), say("on")}, 2);
    CHECK(rig->log == Lines{"3 on"});
}

TEST_CASE("A second waiter on one coroutine logs an error and never resumes", "[rule]") {
    const auto rig = each_runner();
    const CoroutineId target = rig->play({seconds(0.035f)}, 1);
    rig->play({join(target), say("first")}, 1);
    rig->play({join(target), say("second")}, 9);
    CHECK(rig->log ==
          Lines{"3 Another coroutine is already waiting for this coroutine", "5 first"});
    CHECK_FALSE(rig->running());
}

TEST_CASE("If the child throws, its parent never resumes", "[rule]") {
    const auto rig = each_runner();
    const CoroutineId parent =
        rig->play({nest(each_form(), {yield_null(), fail_with("boom")}), say("parent")}, 5);
    CHECK(rig->log == Lines{"2 boom"});
    CHECK_FALSE(rig->running());
    CHECK_FALSE(rig->scheduler().can_resume(parent));
}

TEST_CASE("If the child is stopped, its parent never resumes", "[rule]") {
    const auto rig = each_runner();
    const CoroutineId child = rig->play({seconds(0.05f)}, 1);
    const CoroutineId parent = rig->play({join(child), say("parent")}, 1);
    CHECK(rig->scheduler().can_resume(parent));
    rig->in_update([&] { rig->stop(child); }, 20);
    CHECK(rig->log.empty());
    CHECK_FALSE(rig->running());
}

TEST_CASE("Stopping a parent leaves a started child running, and stops a yielded one", "[rule]") {
    const auto rig = each_runner();
    const Kind form = each_form();
    const CoroutineId parent =
        rig->play({nest(form, {yield_null(), say("child")}), say("parent")}, 1);
    rig->in_update([&] { rig->stop(parent); }, 3);
    CHECK(rig->log == (form == Kind::child ? Lines{} : Lines{"2 child"}));
    CHECK_FALSE(rig->running());
}

TEST_CASE("Coroutines that wait for each other can never resume") {
    const auto rig = each_runner();
    CoroutineId second;
    const CoroutineId first = rig->play({yield_null(), yield_null(), join(second)}, 1);
    second = rig->play({join(first)}, 3);
    CHECK_FALSE(rig->running());
    CHECK_FALSE(rig->scheduler().can_resume(first));
}

TEST_CASE("100,000 nested children run to their end without overflowing the stack") {
    const auto rig = each_runner();
    rig->play({nest(Kind::child, nested(100'000)), say("outermost")}, 3);
    CHECK(rig->log == Lines{"3 innermost", "3 outermost"});
    CHECK_FALSE(rig->running());
}

TEST_CASE("100,000 nested children are destroyed without overflowing the stack") {
    const auto rig = each_runner();
    const CoroutineId outermost = rig->play(nested(100'000), 1);
    REQUIRE(rig->running());
    if (GENERATE(true, false)) {
        rig->stop(outermost);
    } else {
        rig->destroy_object();
    }
    rig->run(3);
    CHECK(rig->log.empty());
    CHECK_FALSE(rig->running());
}

TEST_CASE("A million waits in a row that end at once do not overflow the stack") {
    const auto rig = each_runner();
    const CoroutineId ended = rig->play({yield_null()}, 2);
    rig->play({times(1'000'000, join(ended)), say("through")}, 1);
    CHECK(rig->log == Lines{"3 through"});
}

TEST_CASE("A million children in a row that end at once do not overflow the stack") {
    const auto rig = each_runner();
    rig->play({times(1'000'000, nest(Kind::child, {})), say("through")}, 1'000'001);
    CHECK(rig->log == Lines{"1000001 through"});
}

TEST_CASE(
    "A started child that throws in its first step gives null, which costs its parent a frame",
    "[rule]") {
    const auto rig = each_runner();
    rig->play({nest(Kind::start_and_join, {fail_with("boom")}), say("parent")}, 3);
    CHECK(rig->log == Lines{"1 boom", "2 parent"});
}

TEST_CASE("Stopping a yielded child leaves its parent alive, and waiting for ever") {
    const auto rig = each_runner();
    const auto held = std::make_shared<int>();
    const CoroutineId parent =
        rig->play({nest(Kind::child, {yield_null(), say("child")}), act([held] {})}, 1);
    rig->stop(rig->last_stepped);
    rig->run(3);
    CHECK(rig->log.empty());
    CHECK(held.use_count() == 2);
    rig->stop(parent);
    CHECK(held.use_count() == 1);
    CHECK_FALSE(rig->running());
}

} // namespace tracecmp::testing::nesting_test
