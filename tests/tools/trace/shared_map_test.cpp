#include <random>

#include <catch2/catch_test_macros.hpp>

#include "tools/trace/shared_map.hpp"

namespace tracecmp::testing::shared_map_test {

TEST_CASE("A SharedMap agrees with std::map, and a copy stays as it was") {
    std::mt19937 dice{15}; // NOLINT(bugprone-random-generator-seed): the same changes in every run.
    trace::SharedMap<unsigned> shared;
    std::map<std::string, unsigned> plain;
    for (unsigned round = 0; round < 60; ++round) {
        const trace::SharedMap<unsigned> before = shared;
        const std::map<std::string, unsigned> plain_before = plain;
        for (int change = 0; change < 20; ++change) {
            const std::string name = std::to_string(dice() % 300);
            if (dice() % 3 == 0) {
                shared.erase(name);
                plain.erase(name);
            } else {
                shared[name] = plain[name] = round;
            }
        }

        std::vector<std::string> changed;
        for (int number = 0; number < 300; ++number) {
            const std::string name = std::to_string(number);
            const auto expected = [&](const auto& map) {
                return map.contains(name) ? std::optional{map.at(name)} : std::nullopt;
            };
            const auto actual = [&](const auto& map) {
                return map.contains(name) ? std::optional{*map.find(name)} : std::nullopt;
            };
            if (actual(shared) != expected(plain) || actual(before) != expected(plain_before))
                FAIL(name);
            if (expected(plain) != expected(plain_before)) changed.push_back(name);
        }
        std::ranges::sort(changed);
        REQUIRE(shared.changed_since(before) == changed);
        REQUIRE(shared.size() == plain.size());
        REQUIRE(std::ranges::equal(shared.names(), plain | std::views::keys));
    }
}

} // namespace tracecmp::testing::shared_map_test
