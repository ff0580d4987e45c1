#include <catch2/catch_test_macros.hpp>

#include <map>

#include "tools/catalog/catalog.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"

namespace tracecmp::testing::allocations_test {

namespace {

trace::Trace trace_of(const std::string& effect, const std::string& variant,
                      const trace::Scenario& scenario = {},
                      awaitable::Frames frames = awaitable::Frames::from_heap) {
    return subjects::compare(
               {subjects::variant_subject(catalog::find_effect(effect), variant, frames)}, scenario)
        .traces.front();
}

using Counts = std::pair<std::int64_t, std::int64_t>;

Counts counts(const trace::Trace& trace) {
    return {trace.at_start.total().count, trace.while_running.total().count};
}

std::vector<std::string> causes(const trace::Frame& frame) {
    std::vector<std::string> all;
    all.reserve(frame.allocations.size());
    for (const trace::Allocation& allocation : frame.allocations) all.push_back(allocation.cause);
    return all;
}

} // namespace

TEST_CASE("Each effect allocates as often as its source says, at the start and while running",
          "[rule]") {
    struct Expected {
        Counts lowered;
        Counts coroutines;
    };
    const std::map<std::string, Expected> expected{
        {"TimeWarp", {{2, 0}, {1, 0}}},
        {"Fade", {{2, 0}, {1, 0}}},
        {"Counter", {{2, 0}, {1, 0}}},
        {"Heartbeat", {{3, 4}, {1, 0}}}, // Five beats in 300 frames.
        {"HeartbeatCached", {{3, 0}, {1, 0}}},
        {"Countdown", {{3, 2}, {1, 0}}},
        {"Boxing", {{3, 9}, {1, 0}}},
        {"Respawn", {{4, 2 * 299}, {2, 299}}},
        {"Patrol", {{2, 0}, {1, 0}}},
        {"Phases", {{3, 1}, {1, 0}}},
        {"Shake", {{2, 0}, {1, 0}}},
        {"Waves", {{2, 1}, {1, 0}}},
        {"Combo", {{4, 2}, {2, 2}}},
        {"Shield", {{2, 0}, {1, 0}}},
        {"Gate", {{5, 2}, {1, 0}}},
        // C++: the frame and the message's copy; then `shown` outgrows its 15 inline letters.
        // C#: each letter after the first costs a string of its own, and the longer text.
        {"Typewriter", {{3, 2 * 17}, {2, 1}}},
        {"HitStop", {{4, 1}, {2, 0}}},
        // C++ keeps an exception's message on the heap. The exception itself bypasses operator new.
        {"Misfire", {{3, 1}, {2, 1}}},
        {"Interrupt", {{4, 0}, {2, 0}}},
        {"Spiral", {{3, 1}, {2, 1}}},
    };
    for (const std::string& name : catalog::effect_names()) {
        INFO(name);
        CHECK(counts(trace_of(name, "lowered")) == expected.at(name).lowered);
        CHECK(counts(trace_of(name, "generator")) == expected.at(name).coroutines);
        CHECK(counts(trace_of(name, "awaitable")) == expected.at(name).coroutines);
    }
}

TEST_CASE("Allocations are put down to their causes") {
    using Causes = std::vector<std::string>;
    CHECK(causes(trace_of("Boxing", "lowered").frames[0]) ==
          Causes{"state machine", "box", "Coroutine"});
    CHECK(causes(trace_of("Gate", "lowered").frames[0]) ==
          Causes{"state machine", "closure", "delegate", "wait object", "Coroutine"});
    // A frame is known by its looks, even one that is gone again by the end of the game's frame.
    CHECK(causes(trace_of("Combo", "generator").frames[3]) == Causes{"frame"});
    CHECK(causes(trace_of("Typewriter", "awaitable").frames[0]) == Causes{"unlabelled", "frame"});
}

TEST_CASE("A warm pool starts, runs and ends effects without operator new") {
    const trace::Trace pooled = trace_of("Respawn", "awaitable", {}, awaitable::Frames::pooled);
    CHECK(pooled.while_running.total().count == 0);
    REQUIRE(pooled.at_start.entries.size() == 1);
    CHECK(pooled.at_start.entries[0].cause == "pool growth");
    CHECK(pooled.cpp_memory().leaked.count == 0);
}

} // namespace tracecmp::testing::allocations_test
