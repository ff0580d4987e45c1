// A run goes far enough to see what is behind a long wait, and says what it has not come to.
#include <set>

#include <fmt/format.h>

#include "tests/support/script.hpp"
#include "tools/source/reach.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::testing::reach_test {
namespace {

using Json = nlohmann::ordered_json;

std::vector<int> lines_not_reached(const Ran& ran) {
    std::vector<int> lines;
    for (const Json document = ran.json(); const Json& place : document.at("not_reached"))
        lines.push_back(place["line"]);
    return lines;
}

TEST_CASE("Without --frames, a run goes on through each first timed wait", "[verdict][elsewhere]") {
    const std::string waits = script(R"(IEnumerator Start() {
        yield return Pause(1); yield return Pause(49); yield return StartCoroutine(Pause(50)); Debug.Log("a"); yield return new WaitForSecondsRealtime(5);
        Debug.Log("b"); Invoke("Ring", 7.5f); }
        IEnumerator Pause(float time) { yield return new WaitForSeconds(time); }
        void Ring() { Debug.Log("c"); Invoke("Ring", 7.5f); })");
    const Ran ran =
        run_script(waits, {"--dt", "0.25", "--variants", "csharp,awaitable", "--opt", "0"});
    CHECK(ran.status == 0);
    CHECK(log_of(ran) == Words{"401: a", "421: b", "451: c"});
    CHECK(ran.json()["variants"][1]["frame_count"] == 451);

    const Ran cut = run_script(waits, {"--dt", "0.25", "--frames", "300"});
    CHECK(cut.json()["variants"][0]["frame_count"] == 300);
    CHECK(lines_not_reached(cut) == std::vector{3});

    INFO("a saved trace is run as far again");
    const Folder folder;
    folder.write("Script.cs", waits);
    folder.write("saved.json", run_script(waits, {"--dt", "0.25"}).out);
    CHECK_THAT(folder.tracecmp({"Script.cs", "saved.json", "--summary"}).out,
               ContainsSubstring("in all 451 frames"));
}

TEST_CASE("What Update does after a long wait is not passed over", "[verdict][elsewhere]") {
    const Ran ran = run_script(
        script(R"(bool isOn; void Update() { if (isOn) transform.position += Vector3.up; }
        IEnumerator Start() { yield return new WaitForSeconds(8); isOn = true; })"));
    CHECK(ran.json()["variants"][0]["left_out"][0]["text"] ==
          "what Update does after frame 481 is not recorded");
}

TEST_CASE("C++ follows the same rule for a long wait, up to the bound", "[verdict]") {
    const auto frame_counts = [](Words flags) {
        flags.insert(flags.end(), {"--format", "json", "--summary"});
        std::set<int> counts;
        for (const Json document = tracecmp(flags).json();
             const Json& variant : document["variants"])
            counts.insert(variant["frame_count"].get<int>());
        return counts;
    };
    CHECK(frame_counts({"Heartbeat"}) == std::set{300});
    CHECK(frame_counts({"Heartbeat", "--dt", "0.25", "--set", "period=125"}) == std::set{501});
    CHECK(frame_counts({"Heartbeat", "--set", "period=1e6"}) == std::set{10'000});
    CHECK(frame_counts({"Heartbeat", "--time-scale", "0"}) == std::set{300});
    CHECK(frame_counts({"Heartbeat", "--set", "period=1e6", "--frames", "300"}) == std::set{300});
}

TEST_CASE("A budget sees what is behind a long wait, and names what never ran",
          "[verdict][elsewhere]") {
    const Ran late =
        run_script(script(R"(object kept; IEnumerator Start() { yield return new WaitForSeconds(8);
        while (true) { kept = new int[9]; yield return null; } })"),
                   {"--max-allocations", "0", "--summary"});
    CHECK(late.status == 1);

    const Ran within =
        run_script(script(R"(object kept; public bool isOn; IEnumerator Start() {
        yield return null; if (!isOn) yield break;
        kept = new int[9];
        yield return null; })"),
                   {"--max-allocations", "0", "--format", "table", "--width", "200"});
    CHECK(within.status == 0);
    CHECK_THAT(within.out, ContainsSubstring("Not reached: the suspension point at Script.cs:5.\n"
                                             "Not reached: the statement at Script.cs:4.\nWITHIN"));

    for (const auto& [rest, status] : {std::pair{"", 0}, {"if (!enabled) yield return null;", 2}}) {
        CHECK(
            run_script(script(fmt::format("IEnumerator Start() {{ yield return null; {} }}", rest)),
                       {"--max-allocations", "0", "--strict"})
                .status == status);
    }
}

TEST_CASE("A verdict names the suspension points that never ran, and --strict fails on them",
          "[verdict]") {
    const Words stopped{"TimeWarp", "--stop-at", "3", "--width", "300"};
    const auto with = [&](Words more) {
        more.insert(more.begin(), stopped.begin(), stopped.end());
        return tracecmp(more);
    };
    CHECK(with({}).status == 0);
    CHECK_THAT(with({}).out,
               ContainsSubstring(
                   "Not reached: the suspension points at lowered/effects/time_warp.cpp:51, "));
    CHECK(with({"--format", "json"}).json()["not_reached"].size() == 3);
    CHECK(with({"--strict"}).status == 2);
    CHECK_THAT(with({"--strict"}).err, ContainsSubstring("--ignore unreached accepts that"));
    CHECK(with({"--strict", "--ignore", "unreached"}).status == 0);
    CHECK(lines_not_reached(tracecmp({"TimeWarp", "--format", "json"})).empty());
}

TEST_CASE("An await that its own awaiter has resumed is not said to be unreached", "[verdict]") {
    const trace::Identity run{.style = trace::Style::awaitable, .source = {.text = R"(
        struct Now { void await_suspend(Handle it) { it.resume(); } };
        Task wander(Behaviour& self) { co_await Now{};
            co_await next_frame();
            co_await seconds(1); })"}};
    source::SuspensionsInSteps seen;
    seen.add({.line = 4});
    CHECK(mapped(seen.missing_from(run), &trace::Unreached::line) == std::vector{5});
}

TEST_CASE("A yield counts as reached wherever its iterator is walked", "[verdict][elsewhere]") {
    const Ran ran = run_script(script(R"(
        IEnumerable<int> Steps() { yield return 1;
            yield return 2; }
        int Half => 1; int this[int i] { get => i; set => Debug.Log(value); } static Script() => Debug.Log("s");
        int Fail() => throw new Exception(); ref int Pick(int[] all) => ref all[0];
        IEnumerator Start() { foreach (int step in Steps()) { yield return null; break; }
            again: switch (Half) { case 0: goto again; default: this[0] = this[7]; break; }
            if (Half == 2) yield return null; else if (Half == 1) yield return null; })"));
    CHECK(lines_not_reached(ran) == std::vector{4, 9});
    CHECK(log_of(ran).back() == "2: 7");
}

TEST_CASE("port aims further scenarios at the code that has not run",
          "[port][verdict][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write(
        "Script.cs",
        script(R"(enum Mode { Walk, Run, Fly } public int hp = 100; bool isArmed; Mode mode;
        IEnumerator Start() { yield return null;
            if (Input.GetKey(KeyCode.F) && isArmed) Debug.Log("fire");
            if (hp > 50) yield break;
            yield return null;
            switch (mode) { case Mode.Fly: Debug.Log("fly"); break; }
            if (Time.frameCount == -1)
                Debug.Log("never"); }
        void NotPorted() { Debug.Log("unused"); })"));
    const Ran ran = folder.tracecmp(
        {"port", "Script.cs", "-o", "out", "--opt", "0", "--strict", "--width", "300"});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("some of its code never ran"));
    CHECK_THAT(ran.out, ContainsSubstring("\nNot reached: the statement at Script.cs:9.\n"));
    CHECK_FALSE(ran.out.contains("suspension point at"));
    for (const char* flags : {"--set isArmed=true --press F@2,3,40,130,250", "--set hp=50",
                              "--set hp=50 --set mode=Fly"})
        CHECK_THAT(ran.out, ContainsSubstring(fmt::format("  {}\n", flags)));
}

} // namespace
} // namespace tracecmp::testing::reach_test
