#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"

namespace tracecmp::testing::saved_trace_test {
namespace {

using Json = nlohmann::ordered_json;

Json saved(Words run) {
    run.insert(run.end(), {"--variants", "lowered", "--format", "json"});
    return tracecmp(run).json();
}

/// Fade, as an engine that knows only colours would write it.
Json colors_of_fade() {
    Json frames;
    const Json fade = saved({"Fade"});
    for (const Json& frame : fade["variants"][0]["frames"])
        frames.push_back({{"scene", {{"color", frame["scene"]["color"]}}}});
    return {{"frames", frames}};
}

/// Runs `words`, among which "t.json" is `trace`.
Ran with_trace(const Json& trace, Words words) {
    const Folder folder;
    folder.write("t.json", trace.dump());
    words.insert(words.end(), {"--width", "200"});
    return folder.tracecmp(words);
}

TEST_CASE("A saved trace reads back whole, and brings its scenario with it", "[files][saved]") {
    const Json trace = saved({"Shake", "--dt", "0.02", "--seed", "5", "--set", "duration=0.3"});
    const Ran ran = with_trace(trace, {"Shake", "t.json", "--format", "json"});
    CHECK(ran.status == 0);
    CHECK(ran.err.empty());
    CHECK_FALSE(ran.json().contains("compared"));
    Json again = ran.json()["variants"][1];
    CHECK(again["name"] == "t.json");
    again["name"] = "lowered";
    CHECK(again == trace["variants"][0]);

    const Ran other = with_trace(trace, {"Shake", "t.json", "--seed", "6"});
    CHECK(other.status == 1);
    CHECK_THAT(other.err, ContainsSubstring("recorded with other settings: dt 0.02 s, seed 5"));
}

TEST_CASE("Every variant of a saved trace is compared", "[files][saved]") {
    Json trace = tracecmp({"Fade", "--format", "json"}).json();
    trace["variants"][2]["frames"][3]["scene"]["text"] = "odd";
    const Ran ran = with_trace(trace, {"Fade", "t.json"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out,
               ContainsSubstring("frame 4: t.json:awaitable differs from lowered in scene.text"));
}

TEST_CASE("Another engine's trace is compared by the keys that it has", "[files][saved]") {
    Json trace = colors_of_fade();
    const Ran ran = with_trace(trace, {"Fade", "t.json"});
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("EQUIVALENT: the same color in all 11 frames."));
    CHECK_THAT(ran.out, ContainsSubstring("t.json does not record position, rotation"));

    const Json again = with_trace(trace, {"t.json", "--format", "json"}).json();
    CHECK(with_trace(again, {"t.json", "Fade", "--format", "json"}).json()["compared"] ==
          Json{{"aspects", {"color"}}, {"tolerance", nullptr}, {"frames", 11}});

    trace["frames"][4]["scene"]["color"][0] = 0.5;
    CHECK(with_trace(trace, {"Fade", "t.json", "--format", "json"}).json()["divergence"]["frame"] ==
          5);
}

TEST_CASE("A key that one frame leaves out keeps its value", "[files][saved]") {
    Json trace = colors_of_fade();
    trace["frames"][10] = Json::object(); // Fade's last frame changes nothing.
    CHECK(with_trace(trace, {"Fade", "t.json"}).status == 0);
    trace["frames"][9] = Json::object();
    CHECK(with_trace(trace, {"Fade", "t.json"}).status == 1);
}

TEST_CASE("A trace that is cut short is compared as far as it goes, and says so",
          "[files][saved]") {
    Json trace = colors_of_fade();
    trace["frames"].erase(10);
    CHECK_THAT(with_trace(trace, {"Fade", "t.json"}).out,
               ContainsSubstring("the first 10 of 11 frames"));
    trace["frames"][9]["running"] = false;
    CHECK(with_trace(trace, {"Fade", "t.json", "--format", "json"}).json()["divergence"]["field"] ==
          "running");
}

TEST_CASE("A log may be plain lines, with no phases", "[files][saved]") {
    Json trace = saved({"Countdown"});
    Json& log = trace["variants"][0]["frames"].back()["log"];
    log = {"go"};
    CHECK_THAT(with_trace(trace, {"Countdown", "t.json"}).out,
               ContainsSubstring("the same scene, log text and lifetime"));
    log = {"stop"};
    CHECK(with_trace(trace, {"Countdown", "t.json"}).status == 1);
}

TEST_CASE("A whole number may be written with a point", "[files][saved]") {
    Json trace = colors_of_fade();
    trace["frames"][1]["frame"] = 2.0;
    trace["frames"][1]["frees"] = 0.0;
    CHECK(with_trace(trace, {"Fade", "t.json"}).status == 0);
    trace["frames"][1]["frees"] = 0.5;
    check_refused(with_trace(trace, {"Fade", "t.json"}), "frees: expected a whole number");
}

TEST_CASE("A key of the scene that is not compared gets a notice", "[files][saved]") {
    Json trace = colors_of_fade();
    trace["frames"][0]["scene"]["postion"] = {1, 2, 3};
    CHECK_THAT(with_trace(trace, {"t.json"}).err, ContainsSubstring("did you mean position?"));
}

TEST_CASE("The flags --ignore log and --tolerance loosen the verdict, and it says so",
          "[files][saved]") {
    Json trace = saved({"Countdown"});
    Json& last = trace["variants"][0]["frames"].back();
    last["log"] = Json::array();
    CHECK_THAT(with_trace(trace, {"Countdown", "t.json"}).out,
               ContainsSubstring("add --ignore log"));
    last["scene"]["position"][1] = 0.25;
    last["scene"]["rotation"] = {0, 0, 0, -1};

    const auto with = [&](const std::string& ignored, const std::string& tolerance) {
        return with_trace(trace,
                          {"Countdown", "t.json", "--ignore", ignored, "--tolerance", tolerance});
    };
    CHECK(with("log", "0.24").status == 1);
    CHECK(with("text", "0.25").status == 1);
    CHECK(with("log,position", "0").status == 0);
    const Ran loose = with("log", "0.25");
    CHECK(loose.status == 0);
    CHECK_THAT(loose.out, ContainsSubstring("EQUIVALENT: the same scene and lifetime in all"));
    CHECK_THAT(loose.out, ContainsSubstring("to within 0.25, ignoring log."));
    CHECK_FALSE(loose.out.contains("! t.json"));

    last["scene"]["position"][1] = "NaN";
    CHECK(with("log", "1000").status == 1);
}

TEST_CASE("A verdict that would rest on nothing is refused", "[files][saved]") {
    check_refused(with_trace(colors_of_fade(), {"Fade", "t.json", "--ignore", "color"}),
                  "nothing is left to compare");
    Json positions = Json::parse(R"({"frames": [{"scene": {"position": [0, 0, 0]}}]})");
    check_refused(with_trace(positions, {"Fade", "t.json", "--ignore", "position"}),
                  "nothing is left");
}

TEST_CASE("A trace that is malformed, or of a newer schema, is refused", "[files][saved]") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"", "it is not JSON"},
        {R"({"frames": [{"running": true})", "it is not JSON: parse error at line 1"},
        {R"({"frames": [{"time": 1e999}]})", "it is not JSON"},
        {"[1, 2]", R"(expected "frames")"},
        {R"({"frames": [{"running": true}, 7]})", R"(expected "frames")"},
        {R"({"variants": []})", R"(expected "variants")"},
        {R"({"variants": [{"frames": []}]})", "--summary"},
        {R"({"schema": 2, "frames": [{"running": "soon"}]})", "needs a newer tracecmp"},
        {R"({"schema": "one"})", "schema: expected 1"},
        {R"({"frames": [{"time": 1}]})", "nothing to compare"},
        {R"({"frames": [{"frame": 0, "running": true}]})", "frames count from 1"},
        {R"({"frames": [{}, {"scene": {"color": [1, 1]}}]})",
         "frame 2: scene: color: expected a list of 4"},
        {R"({"frames": [{"scene": 3}]})", "frame 1: scene: expected an object"},
        {R"({"frames": [{"running": true}], "scenario": {"dt": []}})", "scenario: dt: expected"},
        {std::string(100'000, '['), "nested more deeply"},
    }));
    CAPTURE(cause);
    const Folder folder;
    folder.write("t.json", text);
    const Ran ran = folder.tracecmp({"Fade", "t.json"});
    check_refused(ran, cause);
    CHECK_THAT(ran.err, ContainsSubstring("t.json"));
}

} // namespace
} // namespace tracecmp::testing::saved_trace_test
