// The catalog's C# originals, ported by the tool and held against their hand-written twins.
#include <catch2/generators/catch_generators_range.hpp>

#include "tests/tools/port/porting.hpp"
#include "tools/catalog/catalog.hpp"

namespace tracecmp::testing::originals_test {
namespace {

TEST_CASE("Each original ports, and allocates as often as its hand-written twins",
          "[port][elsewhere]") {
    needs_csharp();
    const std::string effect = GENERATE(from_range(catalog::effect_names()));
    Words command{source_dir() / "lowered/csharp/effects" / (effect + ".cs"), "--summary",
                  "--format", "json"};
    std::ranges::copy(all_variants(), std::back_inserter(command));
    const Ran ported = tracecmp(command);
    INFO(effect << '\n' << ported.err);
    REQUIRE(ported.status == 0);

    const auto ports = ported.json()["variants"];
    const auto twins = tracecmp({effect, "--summary", "--format", "json"}).json()["variants"];
    REQUIRE(twins.size() == 3);
    for (std::size_t i = 0; i < twins.size(); ++i) {
        INFO(twins[i]["name"]);
        CHECK(ports[i + 1]["style"] == twins[i]["style"]);
        CHECK(ports[i + 1]["allocations"]["count"] == twins[i]["allocations"]["count"]);
        CHECK(ports[i + 1]["allocations"]["leaked"] == twins[i]["allocations"]["leaked"]);
    }
}

} // namespace
} // namespace tracecmp::testing::originals_test
