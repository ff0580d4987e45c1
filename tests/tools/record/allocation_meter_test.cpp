// This file is compiled at -O2, where GCC would remove these allocations if it were let.
#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdint>
#include <new>
#include <string>
#include <vector>

#include "coroutines/generator/effect.hpp"
#include "tools/record/allocation_meter.hpp"
#include "tools/record/variant_runs.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/trace/comparison.hpp"

namespace tracecmp::testing::allocation_meter_test {

using generator::Behaviour;
using generator::next_frame;
using generator::Wait;

namespace {

trace::Trace trace_of(const record::GeneratorEffect& effect) {
    const auto start = [&](const trace::Scenario& scenario) {
        return record::run_generator(effect, scenario);
    };
    return subjects::compare({{{.name = "test"}, start}}, {}).traces.front();
}

std::generator<Wait> uses_a_vector(Behaviour& self) {
    co_yield next_frame();
    self.transform.position.x = [] { return std::vector<float>{1, 2, 3}[1]; }();
}

std::generator<Wait> uses_every_form(Behaviour& /*self*/) {
    co_yield next_frame();
    constexpr std::align_val_t wide{256};
    ::operator delete(::operator new(1));
    ::operator delete[](::operator new[](2));
    ::operator delete(::operator new(3, wide), wide);
    ::operator delete[](::operator new[](4, wide), wide);
    ::operator delete(::operator new(5, std::nothrow), 5);
    ::operator delete[](::operator new[](6, std::nothrow), 6);
    ::operator delete(::operator new(7, wide, std::nothrow), 7, wide);
    ::operator delete[](::operator new[](8, wide, std::nothrow), 8, wide);
}

std::generator<Wait> keeps_the_engine_busy(Behaviour& self) {
    for (int i = 0; i < 200; ++i) {
        self.log("a line that is too long for the small string optimisation");
        self.set_text("and a text that is too long for the small string optimisation");
        co_yield generator::seconds(0.001f);
    }
}

} // namespace

TEST_CASE("An unlabelled vector in an effect is counted, and so is its free") {
    const trace::Frame frame = trace_of(uses_a_vector).frames.at(1);
    REQUIRE(frame.allocations.size() == 1);
    CHECK(frame.allocations[0].cause == "unlabelled");
    CHECK(frame.allocations[0].bytes == 3 * sizeof(float));
    CHECK(frame.allocations[0].step == 0);
    CHECK(frame.frees == 2); // The vector, and the coroutine's frame.
}

TEST_CASE("Every form of operator new and delete is counted") {
    const trace::Trace trace = trace_of(uses_every_form);
    CHECK(trace.while_running.total().count == 8);
    CHECK(trace.while_running.total().bytes == 36);
    CHECK(trace.frees == 9);
}

TEST_CASE("An over-aligned allocation is aligned") {
    constexpr std::align_val_t wide{4096};
    void* block = ::operator new(1, wide);
    CHECK(reinterpret_cast<std::uintptr_t>(block) % 4096 == 0);
    ::operator delete(block, wide);
}

TEST_CASE("The engine's and the recorder's memory is not charged to the effect") {
    const trace::Trace trace = trace_of(keeps_the_engine_busy);
    REQUIRE(trace.frame_count == 201);
    REQUIRE(trace.allocations().count == 1);
    CHECK(trace.at_start.entries.at(0).cause == "frame");
}

TEST_CASE("What an effect still holds after teardown is reported as leaked") {
    void* kept = nullptr;
    const trace::Trace trace = trace_of([&](Behaviour& self) {
        kept = ::operator new(40);
        return uses_a_vector(self);
    });
    CHECK(trace.cpp_memory().leaked.count == 1);
    CHECK(trace.cpp_memory().leaked.bytes == 40);
    ::operator delete(kept);
}

} // namespace tracecmp::testing::allocation_meter_test
