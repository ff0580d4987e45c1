// A machine that is set up oddly, or is short of something, is named as the cause.
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/folder.hpp"
#include "tools/process/child_process.hpp"
#include "tools/toolchain/diagnostics.hpp"

namespace tracecmp::testing::machine_test {
namespace {

TEST_CASE("A helper's stderr is no part of its answer") {
    CHECK(process::ask({{"/bin/sh", "-c", "echo warning >&2; echo answer"}}) == Words{"answer"});
    CHECK(process::ask({{"/bin/sh", "-c", "echo answer; exit 1"}}).empty());
}

TEST_CASE("C# runs under a locale that is not installed", "[csharp]") {
    needs_csharp();
    const Ran ran = tracecmp({"Counter", "--csharp"}, {.environment = {{"LC_ALL", "xx_XX.UTF-8"}}});
    CHECK(ran.err.empty());
    CHECK(ran.status == 0);
}

TEST_CASE("A CXX that cannot be used is passed over with the reason", "[files]") {
    const auto [compiler, reason] = GENERATE(table<std::string, std::string>({
        {"/bin/false", "which is not GCC 14 or later"},
        {"no-such-g++", "which is no program on PATH"},
        {"/etc/passwd", "which cannot be run (Permission denied)"},
    }));
    const Ran ran =
        tracecmp({"Fade", sample("fade_plain.cpp")}, {.environment = {{"CXX", compiler}}});
    CHECK(ran.status == 0);
    CHECK(ran.err == "tracecmp: CXX is '" + compiler + "', " + reason + ", so it is not used\n");
}

TEST_CASE("A full cache is not blamed on the user's file") {
    const std::string full = "/usr/bin/ld: final link failed: No space left on device\n"
                             "collect2: error: ld returned 1 exit status\n";
    CHECK_THROWS_WITH(
        toolchain::refuse_machine_faults(full, "/cache"),
        ContainsSubstring("cannot write to the cache in /cache: No space left on device"));
    CHECK_NOTHROW(toolchain::refuse_machine_faults(
        "a.cpp:1:2: error: #error No space left on device\n", "/cache"));
}

TEST_CASE("A linker's failure is told by its cause, and not by its exit status") {
    const std::string output =
        "ld: cannot find -lasan\ncollect2: error: ld returned 1 exit status\n";
    CHECK(toolchain::first_error(output, {"a.cpp", ""}, "/folder/").text() ==
          "a.cpp: ld: cannot find -lasan");
}

TEST_CASE("A number with a decimal comma is told that it needs a point") {
    for (const Words& words : std::vector<Words>{{"Fade", "--dt", "0,02"},
                                                 {"Fade", "--time-scale", "0,02"},
                                                 {"Fade", "--tolerance", "0,02"},
                                                 {"Heartbeat", "--set", "period=0,02"}})
        check_refused(tracecmp(words), "a decimal point is needed, and not a comma: 0.02");
    CHECK_FALSE(tracecmp({"Fade", "--dt", "0.02,0"}).err.contains("decimal point"));
}

} // namespace
} // namespace tracecmp::testing::machine_test
