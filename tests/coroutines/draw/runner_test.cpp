#include <catch2/catch_test_macros.hpp>

#include <cstring>
#include <vector>

#include "coroutines/draw/runner.hpp"

namespace tracecmp::testing::runner_test {

using namespace draw;

TEST_CASE("A draw list has the live effects in the order they were added") {
    Runner runner;
    runner.add(time_warp, 1);
    runner.add(fade, 2);
    std::vector<std::vector<Model>> lists;
    while (runner.running()) {
        if (lists.size() == 1) runner.add(time_warp, 3);
        std::vector<Model>& models = lists.emplace_back();
        for (const Draw& draw : runner.next_frame()) models.push_back(draw.model);
    }
    REQUIRE(lists.size() == 11);
    CHECK(lists[0] == std::vector<Model>{1, 2});
    CHECK(lists[8] == std::vector<Model>{1, 2, 3});
    CHECK(lists[9] == std::vector<Model>{2, 3});
    CHECK(lists[10].empty());
}

TEST_CASE("The parallel draw list is identical to the serial one, as effects come and go") {
    Runner serial;
    Runner parallel{in_parallel(4)};
    for (Model frame = 0; frame < 5 || serial.running(); ++frame) {
        if (frame < 5) {
            for (Runner* runner : {&serial, &parallel}) {
                runner->add(fade, 10'000 * frame, 1500);
                runner->add(time_warp, 10'000 * frame + 5000, 2500);
            }
        }
        const auto expected = std::as_bytes(serial.next_frame());
        const auto actual = std::as_bytes(parallel.next_frame());
        REQUIRE(actual.size() == expected.size());
        CHECK(std::memcmp(actual.data(), expected.data(), actual.size()) == 0);
    }
    CHECK_FALSE(parallel.running());
}

} // namespace tracecmp::testing::runner_test
