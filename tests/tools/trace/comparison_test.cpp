// Proof that a comparison can fail: ports of TimeWarp, each with one mistake.
#include <catch2/catch_test_macros.hpp>

#include <cmath>
#include <cstdint>
#include <memory>

#include "coroutines/generator/effect.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"

namespace tracecmp::testing::comparison_test {

using namespace generator;

namespace {

enum class Mistake : std::uint8_t {
    none,
    wrong_constant,
    missing_yield,
    early_end,
    extra_allocation,
    extra_log
};

std::generator<Wait> port(Behaviour& self, Mistake mistake) {
    self.transform.position += Vector3::left;
    co_yield next_frame();
    for (int i = 0; i < 4; ++i) {
        self.transform.position += {0.2f, 0.0f, 0.0f};
        if (mistake == Mistake::extra_allocation && i == 1) *std::make_unique<int>() = 0;
        if (mistake == Mistake::extra_log && i == 3) self.log("here");
        if (mistake != Mistake::missing_yield || i != 2) co_yield next_frame();
    }
    for (int i = 0; i < 4; ++i) {
        self.transform.rotate(
            0, (mistake == Mistake::wrong_constant ? 90.001f : 90.0f) * static_cast<float>(i), 0);
        if (mistake == Mistake::early_end && i == 3) co_return;
        co_yield next_frame();
    }
}

trace::Comparison against_the_catalog(Mistake mistake) {
    const subjects::Subject mine{{.name = "mine"}, [mistake](const trace::Scenario& scenario) {
                                     return record::run_generator(
                                         [mistake](Behaviour& self) { return port(self, mistake); },
                                         scenario);
                                 }};
    return subjects::compare(
        {subjects::variant_subject(catalog::find_effect("TimeWarp"), "generator"), mine}, {});
}

void check_reported(Mistake mistake, int frame, const std::string& field) {
    const trace::Comparison comparison = against_the_catalog(mistake);
    REQUIRE(comparison.divergences.size() == 1);
    CHECK(comparison.divergences[0].frame == frame);
    CHECK(comparison.divergences[0].field == field);
    CHECK(comparison.divergences[0].variant == 1);
    CHECK(comparison.divergences[0].expected_at.code == "co_yield next_frame();");
}

} // namespace

TEST_CASE("A faithful port is equivalent") {
    CHECK(against_the_catalog(Mistake::none).equivalent());
}

TEST_CASE("A wrong constant is reported in the first frame where it shows") {
    check_reported(Mistake::wrong_constant, 7, "scene.rotation");
}

TEST_CASE("A missing yield is reported in the frame that does two things") {
    check_reported(Mistake::missing_yield, 4, "scene.position");
}

TEST_CASE("An early end is reported although every scene agrees") {
    check_reported(Mistake::early_end, 9, "running");
}

TEST_CASE("An extra log line is reported") { check_reported(Mistake::extra_log, 5, "log[0]"); }

TEST_CASE("An extra allocation is reported in its frame, and does not decide the verdict") {
    const trace::Comparison comparison = against_the_catalog(Mistake::extra_allocation);
    CHECK(comparison.equivalent());
    for (const trace::Frame& frame : comparison.traces[1].frames) {
        CHECK(frame.allocations.size() == (frame.number == 1 || frame.number == 3 ? 1 : 0));
    }
}

TEST_CASE("Floats are compared by their bits, except that all NaNs are equal") {
    const auto with_x = [](float x) {
        trace::Frame frame;
        frame.scene.transform.position.x = x;
        return frame;
    };
    CHECK(differences(with_x(1), with_x(std::nextafter(1.0f, 2.0f))).size() == 1);
    CHECK(differences(with_x(0.0f), with_x(-0.0f)).size() == 1);
    CHECK(differences(with_x(std::nanf("1")), with_x(-std::nanf("2"))).empty());
}

TEST_CASE("A full stop is no difference in the message of a null reference, and is in any other") {
    const auto differ = [](const std::string& text) {
        return !trace::differences(trace::Frame{.log = {{.text = text}}},
                                   trace::Frame{.log = {{.text = text + '.'}}})
                    .empty();
    };
    CHECK_FALSE(differ("Object reference not set to an instance of an object"));
    CHECK(differ("Object reference"));
}

TEST_CASE("The same log line in another phase is a difference") {
    const auto found = differences(trace::Frame{.log = {{trace::Phase::update, "hi"}}},
                                   trace::Frame{.log = {{trace::Phase::end_of_frame, "hi"}}});
    REQUIRE(found.size() == 1);
    CHECK(found[0].field == "log[0].phase");
}

} // namespace tracecmp::testing::comparison_test
