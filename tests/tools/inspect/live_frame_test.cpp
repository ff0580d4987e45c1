#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <fmt/format.h>

#include "coroutines/generator/effect.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/record/variant_runs.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"

namespace tracecmp::testing::live_frame_test {

using awaitable::Frames;
using trace::Layout;
using trace::Step;
using trace::Trace;
using Texts = std::vector<std::string>;

namespace {

Trace run(const std::string& effect, const std::string& variant,
          const trace::Scenario& scenario = {.inspect = true}, Frames frames = Frames::from_heap) {
    return subjects::compare(
               {subjects::variant_subject(catalog::find_effect(effect), variant, frames)}, scenario)
        .traces.front();
}

const Step& last_step(const Trace& trace, std::size_t frame) {
    return trace.frames.at(frame - 1).steps.back();
}

/// GCC's numbering of blocks is its own affair: "__for_range_2_3.i_2_3" gives "__for_range.i".
std::string without_numbers(std::string_view name) {
    std::string plain;
    for (const char letter : name) {
        if (letter < '0' || letter > '9')
            plain += letter;
        else if (plain.ends_with('_'))
            plain.pop_back();
    }
    return plain;
}

/// The value of each field that has this name in the source.
Texts values(const Step& step, std::string_view name) {
    Texts found;
    for (const trace::Field& field : step.fields) {
        if (field.name == name || without_numbers(field.name) == name)
            found.push_back(to_text(field.value));
    }
    return found;
}

Texts all_fields(const Trace& trace) {
    Texts all;
    for (const trace::Frame& frame : trace.frames) {
        for (const Step& step : frame.steps) {
            for (const auto& [name, value] : step.fields) {
                all.push_back(
                    fmt::format("{} {} {}={}", frame.number, step.coroutine, name, to_text(value)));
            }
        }
    }
    return all;
}

Texts layout_names(const Trace& trace) {
    Texts names;
    for (const Layout& layout : trace.layouts) names.push_back(layout.coroutine);
    std::ranges::sort(names);
    return names;
}

/// tests/CMakeLists.txt has this file compiled without debug information.
std::generator<generator::Wait> undescribed(generator::Behaviour& self) {
    self.transform.position.x = 1.0f;
    co_yield generator::next_frame();
}

} // namespace

TEST_CASE("TimeWarp's two counters equal the machine's one in every frame of both loops",
          "[inspect]") {
    const std::string variant = GENERATE("generator", "awaitable", "draw");
    const Trace machine = run("TimeWarp", "lowered");
    const Trace coroutine =
        run("TimeWarp", variant, {.inspect = true}, GENERATE(Frames::from_heap, Frames::pooled));
    for (std::size_t frame = 2; frame <= 9; ++frame) {
        CAPTURE(variant, frame);
        const Texts counters = values(last_step(coroutine, frame), "i");
        REQUIRE(counters.size() == 2);
        CHECK(Texts{counters[frame <= 5 ? 0 : 1]} == values(last_step(machine, frame), "<i>5__2"));
        CHECK((counters[1] == "unset") == (frame <= 5));
    }
    CHECK(values(last_step(coroutine, 1), "i") == Texts{"unset", "unset"});
    CHECK(last_step(coroutine, 10).fields.empty());
}

TEST_CASE("The eager runner's frame shows it in the first loop by the end of frame 1",
          "[inspect]") {
    CHECK(values(last_step(run("TimeWarp", "eager-runner"), 1), "i") == Texts{"0", "unset"});
}

TEST_CASE("A generator that a loop walks is read through the frame that holds it", "[inspect]") {
    const Trace trace = run("Spiral", GENERATE("generator", "awaitable"),
                            {.parameters = {{"count", "2"}}, .inspect = true});
    CHECK(values(last_step(trace, 2), "__for_range") == Texts{"Points", "unset"});
    CHECK(values(last_step(trace, 2), "__for_range.i") == Texts{"2"});
    // The second generator may lie where the first did, and the first's handle still points there.
    CHECK(values(last_step(trace, 3), "__for_range") == Texts{"out of scope", "Points"});
    CHECK(values(last_step(trace, 3), "__for_range.i") == Texts{"1"});
    CHECK(layout_names(trace) == Texts{"Points", "Spiral"});
    CHECK(layout_names(run("Spiral", "lowered")) == Texts{"Points", "Spiral"});
}

TEST_CASE("Under elements_of a step has the parent's fields, with the child's inside",
          "[inspect]") {
    const Trace trace = run("Combo", "elements-of");
    const Step& step = last_step(trace, 3);
    CHECK(step.coroutine == "Combo");
    CHECK(values(step, "Yd") == Texts{"Spin"});
    CHECK(values(step, "Yd.i") == Texts{"1"});
}

TEST_CASE("A coroutine that ends without suspending has a name, inspected or not", "[inspect]") {
    const Trace trace =
        run("Combo", GENERATE("generator", "awaitable"), {.inspect = GENERATE(true, false)},
            GENERATE(Frames::from_heap, Frames::pooled));
    CHECK(last_step(trace, 4).coroutine == "Taunt");
}

TEST_CASE("A string reads as its text, in the frame or on the heap", "[inspect]") {
    const std::string message = "long enough to leave the frame";
    const Trace trace =
        run("Typewriter", "generator", {.parameters = {{"message", message}}, .inspect = true});
    for (std::size_t frame = 1; frame <= message.size(); ++frame) {
        CHECK(values(last_step(trace, frame), "shown") ==
              Texts{'"' + message.substr(0, frame) + '"'});
    }
}

TEST_CASE("A reference reads as what it refers to", "[inspect]") {
    const Trace trace = run("Patrol", "awaitable");
    CHECK(values(last_step(trace, 2), "waypoint") == Texts{"(1,1,0)"});
    CHECK(values(last_step(trace, 2), "self") == Texts{"Behaviour"});
    CHECK(values(last_step(trace, 2), "__for_end") == Texts{"end"});
}

TEST_CASE("Every layout covers each of its bytes once, and is as big as its allocation",
          "[inspect]") {
    const std::string effect = GENERATE(from_range(catalog::effect_names()));
    const std::string variant = GENERATE(from_range(catalog::default_variants()));
    CAPTURE(effect, variant);
    const Trace trace = run(effect, variant);
    CHECK(trace.notices.empty());
    CHECK(layout_names(trace) == layout_names(run(effect, "lowered")));

    std::vector<std::size_t> allocated;
    for (const trace::Frame& frame : trace.frames) {
        for (const trace::Allocation& allocation : frame.allocations)
            allocated.push_back(allocation.bytes);
        for (const Step& step : frame.steps) {
            CHECK(std::ranges::contains(trace.layouts, step.coroutine, &Layout::coroutine));
            if (variant != "lowered")
                CHECK(step.fields.empty() == (step.result != trace::StepResult::suspended));
        }
    }
    for (const Layout& layout : trace.layouts) {
        CHECK(std::ranges::contains(allocated, layout.size));
        CHECK(std::ranges::count(layout.members, trace::Role::state, &Layout::Member::role) == 1);
        std::size_t end = 0;
        for (const Layout::Member& member : layout.members) {
            CHECK(member.offset == std::exchange(end, member.offset + member.size));
        }
        CHECK(end == layout.size);
    }
}

TEST_CASE("Frames read the same from a pool as from the heap, and reading changes nothing",
          "[inspect]") {
    const std::string effect = GENERATE(from_range(catalog::effect_names()));
    CAPTURE(effect);
    const Trace from_heap = run(effect, "awaitable");
    CHECK(all_fields(run(effect, "awaitable", {.inspect = true}, Frames::pooled)) ==
          all_fields(from_heap));

    const Trace unread = run(effect, "awaitable", {});
    CHECK(all_fields(unread).empty());
    CHECK(unread.layouts.empty());
    CHECK(unread.allocations().bytes == from_heap.allocations().bytes);
    CHECK(unread.frame_count == from_heap.frame_count);
}

TEST_CASE("Without debug information a run says so, and records all else", "[inspect]") {
    const auto start = [](const trace::Scenario& scenario) {
        return record::run_generator(undescribed, scenario);
    };
    const Trace trace =
        subjects::compare({{{.name = "test"}, start}}, {.inspect = true}).traces.front();
    CHECK(trace.layouts.empty());
    REQUIRE(trace.notices.size() == 1);
    CHECK(trace.notices[0].text.contains("no debug information"));
    CHECK(last_step(trace, 1).fields.empty());
    CHECK(last_step(trace, 1).coroutine == "Undescribed");
    CHECK(trace.frames.at(0).scene.transform.position.x == 1.0f);
}

} // namespace tracecmp::testing::live_frame_test
