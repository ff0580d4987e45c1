#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"
#include "tools/process/cache.hpp"

namespace tracecmp::testing::compare_test {

using Json = nlohmann::ordered_json;

namespace {

Json json_of(Words arguments) {
    arguments.insert(arguments.end(), {"--format", "json"});
    return tracecmp(arguments).json();
}

Ran shell(const std::string& script) { return run({"bash", "-c", script, program()}); }

} // namespace

TEST_CASE("The JSON has the fixed keys, and a frame for every frame run") {
    const Json json = json_of({"TimeWarp"});
    CHECK(json.at("schema") == 1);
    CHECK(json.at("effect") == "TimeWarp");
    CHECK(json.at("equivalent") == true);
    CHECK(json.at("divergence").is_null());
    REQUIRE(json.at("variants").size() == 3);

    const Json& lowered = json["variants"][0];
    CHECK(lowered.at("name") == "lowered");
    CHECK_THAT(lowered.at("built_with").get<std::string>(), ContainsSubstring(" -O"));
    CHECK(lowered.at("outcome") == "finished");
    CHECK(lowered.at("allocations").at("count") == 2);
    REQUIRE(lowered.at("frames").size() == 10);

    const Json& first = lowered["frames"][0];
    CHECK(first.at("frame") == 1);
    CHECK(first.at("time") == 0.016666668);
    CHECK(first.at("running") == true);
    CHECK(first.at("scene") ==
          Json::parse(R"({"position": [-1, 0, 0], "rotation": [0, 0, 0, 1], "euler": [0, 0, 0],
                                              "scale": [1, 1, 1], "color": [1, 1, 1, 1], "text": ""})"));
    CHECK(first.at("log").empty());
    CHECK(first.at("allocations").at(0).at("cause") == "state machine");
    CHECK(first.at("allocations").at(1).at("cause") == "Coroutine");

    const Json& step = first.at("steps").at(0);
    CHECK(step.at("coroutine") == "TimeWarp");
    CHECK(step.at("phase") == "update");
    CHECK(step.at("state") == 1);
    CHECK(step.at("yielded") == "null");
    CHECK(step.at("fields").at("<i>5__2") == 0);
}

TEST_CASE("Fade runs ten times and ends at 0.09999993") {
    const Json frames = json_of({"Fade"})["variants"][2]["frames"];
    REQUIRE(frames.size() == 11);
    CHECK(frames[10]["scene"]["color"][3] == 0.09999993);
}

TEST_CASE("True differences diverge with status 1, at their frame, with lines and a reason") {
    const auto [arguments, frame, field, reason] =
        GENERATE(table<Words, int, std::string, std::string>({
            {{"TimeWarp", "--variants", "lowered,functor"}, 9, "running", "last rotation"},
            {{"TimeWarp", "--variants", "lowered,eager-runner"}, 1, "scene.position", "begin()"},
            {{"Shield", "--stop-at", "2"}, 2, "log[0]", "without calling Dispose"},
            {{"Combo", "--variants", "lowered,elements-of"}, 4, "log[1]", "costs a frame"},
            {{"Misfire", "--variants", "lowered,elements-of"}, 2, "log[0]", "unwinds its parent"},
            {{"Typewriter", "--set", "message=naïve"}, 3, "scene.text", "UTF-16"},
        }));
    INFO(arguments[0]);
    CHECK(tracecmp(arguments).status == 1);
    const Json json = json_of(arguments);
    CHECK(json.at("equivalent") == false);
    const Json& divergence = json.at("divergence");
    CHECK(divergence.at("frame") == frame);
    CHECK(divergence.at("field") == field);
    CHECK(divergence.at("variant") == json["variants"][1]["name"]);
    CHECK(divergence.at("expected") != divergence.at("actual"));
    CHECK(divergence.at("expected_at").at("line") > 0);
    CHECK(divergence.at("actual_at").at("line") > 0);
    CHECK_THAT(divergence.at("explanation").get<std::string>(), ContainsSubstring(reason));
}

TEST_CASE("The eager runner takes two steps in frame 1") {
    CHECK(json_of({"TimeWarp", "--variants", "eager-runner"})["variants"][0]["frames"][0]["steps"]
              .size() == 2);
}

TEST_CASE("The outcome is the fate of the first coroutine") {
    const auto [arguments, outcome] = GENERATE(table<Words, std::string>({
        {{"Counter"}, "finished"},
        {{"Heartbeat"}, "frame-limit"},
        {{"Fade", "--stop-at", "1"}, "stopped"},
        {{"Interrupt"}, "stopped"},
        {{"Misfire"}, "abandoned"},
        {{"Heartbeat", "--set", "period=NaN"}, "abandoned"},
        {{"Misfire", "--variants", "elements-of"}, "threw"},
    }));
    const Json json = json_of(arguments);
    for (const Json& variant : json.at("variants")) CHECK(variant.at("outcome") == outcome);
}

TEST_CASE("An effect's name may be typed in any case, with or without dashes") {
    for (const char* name : {"timewarp", "time-warp", "TIME_WARP"})
        CHECK(json_of({name}).at("effect") == "TimeWarp");
}

TEST_CASE("A list of dt repeats, and may hold fractions") {
    const Json frames = json_of({"Fade", "--dt", "1/4,0.125"})["variants"][0]["frames"];
    CHECK(frames[2]["time"] == 0.625);
}

TEST_CASE("Two effects are set side by side, in the variant that is named") {
    const Json json = json_of(
        {"Heartbeat", "HeartbeatCached", "--set", "period=0.5", "--dt", "0.25", "--frames", "7"});
    CHECK(json["variants"][0]["allocations"]["while_running"]["count"] == 3);
    CHECK(json["variants"][1]["allocations"]["while_running"]["count"] == 0);
    CHECK(json_of({"Fade", "Boxing", "--variants", "awaitable"})["variants"][1]["style"] ==
          "awaitable");
}

TEST_CASE("The flag --summary keeps the totals and no frames") {
    const Json lowered = json_of({"Respawn", "--summary", "--frames", "1000"})["variants"][0];
    CHECK(lowered.at("frames").empty());
    CHECK(lowered.at("allocations").at("count") == 2002);
}

TEST_CASE("Bad input gets one line that names the cause, and status 2") {
    const auto [arguments, cause] = GENERATE(table<Words, std::string>({
        {Words{}, "name an effect"},
        {{"TimeWrap"}, "did you mean TimeWarp?"},
        {{"lst"}, "did you mean list?"},
        {{"Zzz"}, "tracecmp list"},
        {{"Fade", "--variants", "generater"}, "did you mean generator?"},
        {{"Fade", "--variants", "functor"}, "Fade has no variant 'functor'"},
        {{"Fade", "--variants", "lowered,lowered"}, "twice"},
        {{"Fade", "Boxing", "--variants", "lowered,generator"}, "one variant"},
        {{"Heartbeat", "--set", "perod=1"}, "did you mean period?"},
        {{"Heartbeat", "--set", "period=soon"}, "must be a number"},
        {{"Heartbeat", "--set", "period"}, "NAME=VALUE"},
        {{"Countdown", "--set", "beats=1.5"}, "whole number"},
        {{"Fade", "--dt", "0"}, "--dt must be"},
        {{"Fade", "--dt", "-1"}, "--dt must be"},
        {{"Fade", "--dt", "nan"}, "--dt must be"},
        {{"Fade", "--dt", "1/0"}, "--dt must be"},
        {{"Fade", "--dt", "0.1,,0.2"}, "--dt must be"},
        {{"Fade", "--frames", "1000001"}, "1,000,000"},
        {{"Fade", "--frames", "0"}, "--frames must be"},
        {{"Fade", "--frames"}, "--frames needs a value"},
        {{"Fade", "--time-scale", "-1"}, "--time-scale must be"},
        {{"Fade", "--fromat", "json"}, "did you mean --format?"},
        {{"Fade", "--format", "xml"}, "table, json"},
        {{"list", "Fade"}, "takes no operand"},
        {{"Fa\x1b[2J\nde"}, "Fa\\x1b[2J\\nde"},
    }));
    const Ran ran = tracecmp(arguments);
    INFO(ran.err);
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, ContainsSubstring(cause));
    CHECK(std::ranges::count(ran.err, '\n') == 1);
}

TEST_CASE("A closed pipe is quiet, and a full disk is an error") {
    const Ran piped = shell(R"("$0" Respawn --format json | head -c 1; echo " ${PIPESTATUS[0]}")");
    CHECK(piped.out == "{ 0\n");
    CHECK(piped.err.empty());

    const Ran full = shell(R"("$0" TimeWarp >/dev/full)");
    CHECK(full.status == 2);
    CHECK_THAT(full.err, ContainsSubstring("No space left on device"));
}

TEST_CASE("The help has examples, and each command has its own") {
    CHECK_THAT(tracecmp({"--help"}).out,
               ContainsSubstring("tracecmp TimeWarp") && ContainsSubstring("--stop-at"));
    CHECK_THAT(tracecmp({"check", "--help"}).out, ContainsSubstring("Usage: tracecmp check"));
    CHECK(tracecmp({"--version"}).out.starts_with("tracecmp 0."));
}

TEST_CASE("The help lists each flag under the kinds of operand that take it") {
    const std::string help = tracecmp({"show", "--help"}).out;
    const auto heading_of = [&](const std::string& flag) {
        const std::size_t begin = help.rfind("\n\n", help.find("\n  " + flag + ' ')) + 2;
        return help.substr(begin, help.find('\n', begin) - begin);
    };
    CHECK(heading_of("--layout") == "Flags:");
    CHECK(heading_of("--frames") == "For every operand, programs too:");
    CHECK_THAT(heading_of("--dt"), !ContainsSubstring("program"));
    CHECK(heading_of("--opt").starts_with("For C++"));
    CHECK(heading_of("--press") == "For a Unity script:");
    CHECK_THAT(help, !ContainsSubstring("--max-bytes")); // show refuses it.
}

TEST_CASE("check fails when an effect diverges, and names it") {
    const Ran ran = tracecmp({"check", "--stop-at", "3"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, ContainsSubstring("FAIL  Shield") && ContainsSubstring("19 of 20"));
}

TEST_CASE("The flag --csharp adds Roslyn's class, and --csharp-debug shows its extra fields",
          "[csharp]") {
    needs_csharp();
    const auto fields = [](const char* flag) {
        const Json json = json_of({"TimeWarp", flag});
        CHECK(json.at("equivalent") == true);
        CHECK(json["variants"][3]["name"] == "csharp");
        Words names;
        for (const auto& field : json["variants"][3]["frames"][0]["steps"][0]["fields"].items())
            names.push_back(field.key());
        return names;
    };
    CHECK(fields("--csharp") == Words{"<>4__this", "<i>5__2"});
    CHECK(fields("--csharp-debug") == Words{"<>4__this", "<i>5__1", "<i>5__2"});
}

TEST_CASE("Without an SDK or an installer, --csharp says so, and the C++ variants still run") {
    const process::ScratchFolder bare;
    for (const char* tool : {"bash", "sed", "tr", "cksum", "cut", "head"}) {
        const Ran found = run({"bash", "-c", R"(type -P "$0")", tool});
        std::filesystem::create_symlink(found.out.substr(0, found.out.size() - 1),
                                        bare.path() / tool);
    }
    const Setting setting{.environment = {{"PATH", bare.path()},
                                          {"TRACECMP_CACHE", bare.path()},
                                          {"DOTNET_ROOT", ""}}};
    const Ran ran = tracecmp({"Fade", "--csharp"}, setting);
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("needs the .NET SDK 10"));
    CHECK(tracecmp({"Fade"}, setting).status == 0);
}

TEST_CASE("A file's name without its extension is pointed out") {
    const Ran ran = tracecmp({"TimeWarpp"}, {source_dir()});
    CHECK_THAT(ran.err, ContainsSubstring("did you mean TimeWarp?"));
    CHECK_THAT(tracecmp({"dangling"}, {source_dir() / "tests/files"}).err,
               ContainsSubstring("did you mean the file dangling.cpp?"));
}

} // namespace tracecmp::testing::compare_test
