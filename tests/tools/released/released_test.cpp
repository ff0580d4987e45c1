// What users wrote or saved with a release must work in every later one. tests/released has such
// files, as the release left them.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"

namespace tracecmp::testing::released_test {
namespace {

std::filesystem::path released(const std::string& name) {
    return source_dir() / "tests/released/9b27778" / name;
}

/// The paths of the keys that `old` has and `now` lacks. Of a list, the first items are compared.
Words lost_keys(const nlohmann::ordered_json& old, const nlohmann::ordered_json& now,
                const std::string& path = {}) {
    if (old.is_array() && !old.empty()) return lost_keys(old.front(), now.at(0), path + "/0");
    Words lost;
    if (!old.is_object()) return lost;
    for (const auto& [key, value] : old.items()) {
        const std::string inner = fmt::format("{}/{}", path, key);
        if (!now.contains(key)) {
            lost.push_back(inner);
        } else if (key != "fields") { // The compiler names those.
            std::ranges::move(lost_keys(value, now[key], inner), std::back_inserter(lost));
        }
    }
    return lost;
}

TEST_CASE("A trace that 9b27778 saved agrees with today's run, in its own scenario", "[released]") {
    for (const auto& [effect, file] : {std::pair{"Combo", "combo.json"}, {"Shake", "shake.json"}}) {
        const Ran ran = tracecmp({effect, released(file), "--width", "200"});
        CHECK(ran.status == 0);
        CHECK(ran.err.empty());
        CHECK_THAT(ran.out,
                   ContainsSubstring("EQUIVALENT: the same scene, log and lifetime in all"));
    }
    CHECK(tracecmp({"Shake", released("shake.json"), "--set", "magnitude=1"}).status == 1);
}

TEST_CASE("A trace that 9b27778 saved is read whole", "[released]") {
    const auto old = nlohmann::ordered_json::parse(read_file(released("combo.json")));
    const auto now = tracecmp({released("combo.json"), "--format", "json"}).json();
    CHECK(now["scenario"] == old["scenario"]);
    REQUIRE(now["variants"].size() == 3);
    for (std::size_t i = 0; i < 3; ++i) {
        for (const char* key : {"frames", "layouts", "allocations", "outcome", "built_with"})
            CHECK(now["variants"][i].at(key) == old["variants"][i].at(key));
    }
}

TEST_CASE("The JSON has every key that 9b27778 wrote", "[released]") {
    const auto old = nlohmann::ordered_json::parse(read_file(released("combo.json")));
    auto now = tracecmp({"Combo", "--format", "json", "--dt", "1/50,0.03", "--seed", "7"}).json();
    CHECK(lost_keys(old, now).empty());
    now["variants"][0]["frames"][0].erase("time");
    CHECK(lost_keys(old, now) == Words{"/variants/0/frames/0/time"});
}

TEST_CASE("The files of 9b27778's `tracecmp new` still agree", "[released]") {
    needs_csharp();
    const Ran ran = tracecmp({"Wobble.cs", "wobble_lowered.cpp", "wobble_generator.cpp",
                              "wobble_awaitable.cpp", "--width", "200"},
                             {.folder = released("new")});
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("EQUIVALENT: the same scene, log and lifetime in all"));
}

struct Release76c98fc {
    [[nodiscard]] static Ran run(Words words) {
        words.insert(words.end(), {"--format", "json"});
        return tracecmp(words, {.folder = source_dir() / "tests/released/76c98fc"});
    }
};

TEST_CASE_METHOD(Release76c98fc, "A port and a trace of 76c98fc are held only to what they record",
                 "[released][elsewhere]") {
    needs_csharp();
    const Ran ran = run({"Satchel.cs", "satchel.json", "port/satchel_lowered.cpp",
                         "port/satchel_generator.cpp", "port/satchel_awaitable.cpp", "--opt", "0"});
    INFO(ran.err);
    REQUIRE(ran.status == 0);
    const std::string gaps = ran.json()["not_compared"].dump();
    for (const char* gap : {"satchel.json does not record the levels of its log lines",
                            "satchel.json does not record what Satchel.cs changes in "
                            "Satchel.opened, purse, strap and weights",
                            "does not record what Satchel.cs changes in Satchel.opened\""})
        CHECK_THAT(gaps, ContainsSubstring(gap));
    CHECK(run({"Satchel.cs", "satchel.json", "--strict", "--ignore", "fields,log-levels"}).status ==
          0);
    CHECK(run({"Satchel.cs", "satchel.json", "--set", "weights=3,5"}).status == 1);
}

TEST_CASE_METHOD(Release76c98fc, "The traces that 76c98fc saved are read whole", "[released]") {
    for (const char* file : {"satchel.json", "program/steps.json"}) {
        const auto old = nlohmann::ordered_json::parse(
            read_file(source_dir() / "tests/released/76c98fc" / file));
        const auto now = run({file}).json();
        CHECK(now["scenario"] == old["scenario"]);
        for (const auto& [key, value] : old["variants"][0].items()) {
            CAPTURE(file, key);
            // A trace is named after its file, and the notices were about the run that was saved.
            if (key != "name" && key != "notices") CHECK(now["variants"][0].at(key) == value);
        }
    }
    CHECK(run({"program/steps.cpp", "program/steps.json", "--strict"}).status == 0);
}

TEST_CASE("A workshop that was solved with 9b27778 is still solved", "[released][elsewhere]") {
    const Folder folder;
    copy(released("workshop"), folder / "", std::filesystem::copy_options::recursive);
    const Ran ran = folder.tracecmp({"workshop", "check"});
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("12 of 12"));
    CHECK_THAT(folder.tracecmp({"workshop", "hint", "1"}).out, ContainsSubstring("Hint 2 of"));

    // init makes it version 2, and leaves the learner's files as they are.
    CHECK(folder.tracecmp({"workshop", "init", "."}).status == 0);
    CHECK(read_file(folder / "workshop.version") == "2\n");
    for (const auto& entry : std::filesystem::directory_iterator{released("workshop")}) {
        if (entry.path().extension() == ".cpp")
            CHECK(read_file(folder / entry.path().filename()) == read_file(entry.path()));
    }
    CHECK_THAT(folder.tracecmp({"workshop", "list"}).out, ContainsSubstring("12 of 17"));
    CHECK_THAT(folder.tracecmp({"workshop", "hint", "1"}).out, ContainsSubstring("Hint 3 of"));
}

} // namespace
} // namespace tracecmp::testing::released_test
