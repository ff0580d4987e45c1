#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/watching.hpp"
#include "tools/process/child_process.hpp"
#include "tools/process/child_run.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/support/names.hpp"
#include "tools/trace/comparison.hpp"

namespace tracecmp::testing::faults_test {
namespace {

using Json = nlohmann::ordered_json;

/// Tightens the one limit that this fault is meant to break. The others stay out of its reach.
Ran run_with_limit_for(const std::string& fault, const Words& arguments,
                       std::size_t frames_before_fault) {
    if (same_name(fault, "multiply-slowly"))
        return tracecmp(arguments, {.environment = {{"TRACECMP_RUNAWAY_SECONDS", "0.01"}}});
    if (same_name(fault, "hoard"))
        return tracecmp(arguments, {.environment = {{"TRACECMP_MEMORY_MIB", "200"}}});
    if (!same_name(fault, "loop")) return tracecmp(arguments);

    // The frames before the loop must fit in the limit too, and in C# they wait for the JIT. So the
    // limit starts low, and is raised only as far as this machine needs.
    for (double seconds = 0.25;; seconds *= 2) {
        Ran ran = tracecmp(arguments,
                           {.environment = {{"TRACECMP_FRAME_SECONDS", fmt::to_string(seconds)}}});
        if (seconds > 10 || ran.json()["variants"][0]["frames"].size() >= frames_before_fault)
            return ran;
    }
}

Ran run_fault(const std::string& fault) {
    return run_with_limit_for(
        fault, {sample("faults.cpp"), "--set", "fault=" + fault, "--format", "json"}, 2);
}

Ran run_csharp_fault(const std::string& coroutine, const std::string& runtime = "unity") {
    return run_with_limit_for(coroutine,
                              {sample("Misbehave.cs"), "--coroutine", coroutine, "--runtime",
                               runtime, "--format", "json"},
                              1);
}

/// "faults.cpp:38", for the line that has `code`.
std::string place_of(const std::string& file, std::string_view code) {
    return fmt::format("{}:{}", file, source::read_source(sample(file)).line_of(code));
}

Json check_failed(const Ran& ran, const std::string& outcome, const std::string& cause) {
    CHECK(ran.status == 2);
    CHECK(ran.json()["equivalent"] == false);
    Json variant = ran.json()["variants"][0];
    CHECK(variant["outcome"] == outcome);
    CHECK_THAT(variant.value("cause", ""), ContainsSubstring(cause));
    return variant;
}

/// Gives up after a time that no machine needs.
bool eventually(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 12'000 && !condition(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    return condition();
}

/// The field of /proc/PID/stat at this index; the second is its name, which here has no spaces.
std::string status_field(int pid, int index) {
    std::ifstream stat{fmt::format("/proc/{}/stat", pid)};
    std::string field;
    for (int i = 0; i <= index; ++i) stat >> field;
    return field;
}

bool has_ended(int pid) {
    const std::string state = status_field(pid, 2);
    return state.empty() || state == "Z";
}

TEST_CASE("A fault in C++ ends with the trace so far and a plain cause", "[files][faults]") {
    const auto [fault, outcome, cause, code] =
        GENERATE(table<std::string, std::string, std::string, std::string>(
            {{"null", "crashed", "a null pointer was used", "*nowhere = 1"},
             {"assert", "crashed", "!always", "assert(!always)"},
             {"exit", "crashed", "it exited with status 3", ""},
             {"recurse", "crashed", "stack overflow", ""},
             {"nest", "crashed", "stack overflow", "Task nest("},
             {"multiply", "crashed", "more than 250,000 steps", ""},
             {"multiply-slowly", "crashed", "runaway coroutines", ""},
             {"loop", "timed-out", "a loop that never yields", ""}}));
    CAPTURE(fault);
    const Json variant = check_failed(run_fault(fault), outcome, cause);
    REQUIRE(variant["frames"].size() == 2);
    CHECK(variant["frames"][1]["scene"]["position"][0] == 2);
    if (!code.empty())
        CHECK_THAT(variant.value("cause", ""), ContainsSubstring(place_of("faults.cpp", code)));
}

TEST_CASE("The verdict names the frame in which a file failed", "[files][faults]") {
    const Ran ran = tracecmp({"Fade", sample("faults.cpp"), "--set", "fault=exit"});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.out, ContainsSubstring("FAILED in frame 3: faults.cpp crashed"));
}

TEST_CASE("A crash is told as one, even if whoever started us ignores SIGCHLD", "[files][faults]") {
    const Ran ran = run({"/usr/bin/env", "--ignore-signal=CHLD", program(), sample("faults.cpp"),
                         "--set", "fault=exit", "--format", "json"});
    CHECK(ran.json()["variants"][0]["cause"] == run_fault("exit").json()["variants"][0]["cause"]);
    CHECK_FALSE(ran.out.contains("status 0"));
}

TEST_CASE("Runaway memory is stopped, in either language", "[files][faults]") {
    check_failed(run_fault("hoard"), "crashed", "more than 200 MiB of memory");
    needs_csharp();
    check_failed(run_csharp_fault("Hoard"), "crashed", "more than 200 MiB of memory");
}

TEST_CASE("A frame may take 5 s and 1 GiB, and a runaway is given up after 4 s",
          "[files][faults]") {
    CHECK(process::effect_limits().silence == std::chrono::seconds{5});
    CHECK(process::runaway_time() == std::chrono::seconds{4});
    CHECK(process::cause_of({process::Exit::Kind::out_of_memory}).contains("than 1 GiB"));
    check_refused(
        tracecmp({sample("fade_plain.cpp")}, {.environment = {{"TRACECMP_MEMORY_MIB", "0"}}}),
        "TRACECMP_MEMORY_MIB must be a number above 0");
}

TEST_CASE("An exception is ordinary behaviour: it is logged and compared", "[files][faults]") {
    const Ran ran = run_fault("throw");
    CHECK(ran.status == 0);
    const Json variant = ran.json()["variants"][0];
    CHECK(variant["outcome"] == "threw");
    CHECK(variant["frames"][2]["log"][0]["text"] == "out of mana");
}

TEST_CASE("What a file never frees is reported", "[files][faults]") {
    CHECK(run_fault("leak").json()["variants"][0]["allocations"]["leaked"] ==
          Json{{"count", 1}, {"bytes", 40}});
}

TEST_CASE("What a file prints goes to stderr, and not into the trace", "[files][faults]") {
    const auto check = [](const Ran& ran, int frames) {
        CHECK(ran.status == 0);
        CHECK(ran.json()["variants"][0]["frame_count"] == frames);
        CHECK_THAT(ran.err, ContainsSubstring(R"(printed: {"frame": 99})"));
    };
    check(run_fault("print"), 3);
    needs_csharp();
    check(run_csharp_fault("Print"), 2);
}

TEST_CASE("A fault in C# ends with the trace so far and a plain cause",
          "[files][faults][elsewhere]") {
    needs_csharp();
    const auto [coroutine, outcome, cause] = GENERATE(table<std::string, std::string, std::string>(
        {{"Loop", "timed-out", "a loop that never yields"},
         {"MultiplySlowly", "crashed", "runaway coroutines"},
         {"Recurse", "crashed", "stack overflow"},
         {"ThrowOnAThread", "crashed", "Unhandled exception. System.Exception: lost"}}));
    const std::string runtime = GENERATE("unity", "dotnet");
    CAPTURE(coroutine, runtime);
    const Ran ran = run_csharp_fault(coroutine, runtime);
    CHECK(check_failed(ran, outcome, cause)["frames"].size() == 1);
    CHECK_FALSE(ran.err.contains("printed"));
}

TEST_CASE("The flag --sanitize finds a dangling reference or capture, at its line",
          "[files][faults]") {
    const auto run = [](const std::string& how) {
        return tracecmp(
            {sample("dangling.cpp"), "--sanitize", "--set", "how=" + how, "--format", "json"});
    };
    for (const std::string how : {"temporary", "parent", "lambda"}) {
        const Json variant = check_failed(run(how), "crashed", "a dangling reference");
        CHECK(variant["frame_count"] == 1);
        const char* code = how == "lambda" ? "captures dangle here" : "reference dangles here";
        CHECK_THAT(variant.value("cause", ""), ContainsSubstring(place_of("dangling.cpp", code)));
    }
    CHECK(run("not").status == 0);
}

TEST_CASE("Only so much of a user's run is kept, and all of one of ours", "[files][faults]") {
    struct Flood final : process::Run {
        std::optional<trace::Frame> next_frame() override {
            if (++number > 4) return std::nullopt;
            return trace::Frame{
                .number = number, .running = true, .log = std::vector<trace::LogEntry>(400'000)};
        }
        trace::Ending finish() override { return {}; }
        int number = 0;
    };
    const auto run = [](subjects::Origin origin, subjects::Keep keep) {
        const subjects::Subject subject{
            {}, [](const trace::Scenario&) { return std::make_unique<Flood>(); }, origin};
        const trace::Comparison comparison = subjects::compare({subject}, {}, keep);
        return std::pair{comparison.frame_count(), comparison.failed()};
    };
    CHECK(run(subjects::Origin::user, subjects::Keep::every_frame) == std::pair{3, true});
    CHECK(run(subjects::Origin::user, subjects::Keep::totals_only) == std::pair{4, false});
    CHECK(run(subjects::Origin::ours, subjects::Keep::every_frame) == std::pair{4, false});
}

TEST_CASE("Neither the child nor what it starts outlives Ctrl-C or kill -9", "[files][faults]") {
    const int signal = GENERATE(SIGINT, SIGKILL);
    const Folder folder;
    process::ChildProcess tool{
        {{"/usr/bin/env", "--default-signal=INT", "--chdir", folder / "",
          "TRACECMP_FRAME_SECONDS=300", program(), sample("faults.cpp"), "--set", "fault=hang"}}};
    REQUIRE(eventually(
        [&] { return exists(folder / "pids") && read_file(folder / "pids").ends_with('\n'); }));
    int child = 0;
    int grandchild = 0;
    std::ifstream{folder / "pids"} >> child >> grandchild;
    const int parent = std::stoi(status_field(child, 3));
    REQUIRE(status_field(parent, 1) == "(tracecmp)");

    kill(parent, signal);
    tool.read_line({.silence = std::chrono::minutes{1}});
    CHECK(tool.exit().code == signal);
    CHECK(eventually([&] { return has_ended(child) && has_ended(grandchild); }));
}

TEST_CASE("The flag --watch runs again on each save, and outlasts an error", "[files]") {
    const Folder folder;
    const std::string good = read_file(sample("fade_plain.cpp"));
    folder.write("a.cpp", good);
    Watching watching{{"Fade", folder / "a.cpp"}};

    CHECK_THAT(watching.next_run(), ContainsSubstring("EQUIVALENT"));
    folder.write("a.cpp", "#include \"step.hpp\"\n" + good);
    CHECK_THAT(watching.next_run(), ContainsSubstring("a.cpp:1: step.hpp"));
    folder.write("step.hpp", "constexpr float step = 0.2f;");
    CHECK_THAT(watching.next_run(), ContainsSubstring("EQUIVALENT"));
    folder.write("a.cpp", "#include \"step.hpp\"\n" +
                              std::string{good}.replace(good.find("0.1f"), 4, "step"));
    CHECK_THAT(watching.next_run(), ContainsSubstring("DIVERGED in frame 2"));
    folder.write("step.hpp", "constexpr float step = 0.1f;");
    CHECK_THAT(watching.next_run(), ContainsSubstring("EQUIVALENT"));
}

} // namespace
} // namespace tracecmp::testing::faults_test
