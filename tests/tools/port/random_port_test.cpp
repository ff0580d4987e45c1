// Random iterators, translated and run beside their C#.
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/script.hpp"
#include "tests/tools/lower/random_iterators.hpp"

namespace tracecmp::testing::random_port_test {
namespace {

// The sanitizers here are those of the ports, and so this has no need of CI's second pass.
TEST_CASE("Random iterators agree in all three variants, under the sanitizers",
          "[port][random][elsewhere]") {
    needs_csharp();
    const std::uint32_t first = random_setting("TRACECMP_RANDOM_SEED", 1);
    const std::uint32_t end = first + random_setting("TRACECMP_RANDOM_ITERATORS", 36);
    constexpr std::uint32_t batch_size = 50;
    for (std::uint32_t seed = first; seed < end; seed += batch_size) {
        const std::uint32_t count = std::min(batch_size, end - seed);
        const Folder folder;
        folder.write("Script.cs", script_of(random_iterators(seed, count, Constructs::portable)));
        const Ran ran = folder.tracecmp(
            {"port", "Script.cs", "-o", "out", "--sanitize", "--summary", "--width", "300"});
        INFO("Run0 has the seed " << seed << '\n' << ran.err << ran.out);
        CHECK(ran.status == 0);
        CHECK_THAT(ran.out, ContainsSubstring("\nEQUIVALENT") && ContainsSubstring("\nMIRRORED"));
    }
}

} // namespace
} // namespace tracecmp::testing::random_port_test
