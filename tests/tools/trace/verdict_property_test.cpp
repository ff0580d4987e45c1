// Change any one recorded value of any operand, and the verdict must either diverge or name that
// aspect as not compared. And whatever the operands are, their order must not change the verdict.
#include <algorithm>
#include <random>
#include <utility>

#include <catch2/catch_test_macros.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/subject.hpp"
#include "tools/trace/gaps.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/saved_trace.hpp"

namespace tracecmp::testing::verdict_property_test {
namespace {

using trace::Json;
using Pointer = Json::json_pointer;

constexpr std::size_t frame_count = 4;

/// A key that a frame may have: its usual value, another, and the word for it in a gap.
struct Key {
    std::string path;
    Json usual;
    Json changed;
    std::string word;
};

Json state(const std::string& path, Json value) {
    return {{"path", path}, {"value", std::move(value)}};
}

const std::vector<Key>& keys() {
    static const std::vector<Key> all{
        {"/scene/position", {1, 0, 0}, {1, 0, 2}, "position"},
        {"/scene/rotation", {0, 0, 0, 1}, {0, 1, 0, 0}, "rotation"},
        {"/scene/scale", {1, 1, 1}, {1, 2, 1}, "scale"},
        {"/scene/color", {1, 1, 1, 0.5}, {1, 1, 1, 0.25}, "color"},
        {"/scene/text", "hi", "ho", "text"},
        {"/scene/parent", nullptr, "door", "parent"},
        {"/scene/made", Json::array(), {"door"}, "made"},
        {"/scene/objects/door/position", {0, 0, 0}, {0, 3, 0}, "door"},
        {"/scene/objects/door/text", "", "open", "door"},
        {"/log",
         {{{"phase", "update"}, {"text", "a"}}},
         {{{"phase", "update"}, {"text", "b"}}},
         "log"},
        {"/running", true, false, "lifetime"},
        {"/time_scale", 1, 0.5, "time scale"},
        {"/script/health", 3, 4, "health"},
        {"/state/0", state("prices[1]", 2), state("prices[1]", 5), "prices"},
        {"/state/1", state("gun.clip.rounds", 6), state("gun.clip.rounds", 0), "gun"},
        {"/state/2", state("Shop.isOpen", true), state("Shop.isOpen", false), "Shop.isOpen"},
    };
    return all;
}

/// One run, as an engine would write it that has only some of the keys, and may stop early.
Json some_recording(std::mt19937& random) {
    Json frame{{"scene", {{"scale", {1, 1, 1}}}}};
    frame["state"] = Json(3, Json{{"path", "gone"}}); // Room for the three keys of the state.
    for (const Key& key : keys()) {
        if (random() % 3 != 0) frame[Pointer{key.path}] = key.usual;
    }
    Json frames(frame_count, frame);
    if (frame.contains("running")) frames.back()["running"] = false;
    if (random() % 5 == 0) frames.erase(frame_count - 1);
    return {{"frames", frames}};
}

trace::Comparison compare(const std::vector<Json>& documents) {
    std::vector<subjects::Subject> operands;
    operands.reserve(documents.size());
    for (const Json& document : documents) {
        operands.push_back(subjects::saved_subject(
            trace::read_saved_traces(trace::json_text(document)).traces.front()));
    }
    return subjects::compare(operands, {}, subjects::Keep::totals_only, {.strict = true});
}

TEST_CASE("A changed value is found or owned up to, in any order of the operands", "[verdict]") {
    int diverged = 0;
    int named = 0;
    for (unsigned seed = 1; seed <= 500; ++seed) {
        std::mt19937 random{seed};
        std::vector<Json> documents(2 + random() % 3);
        std::ranges::generate(documents, [&] { return some_recording(random); });
        CAPTURE(seed);
        REQUIRE(compare(documents).equivalent());

        Json& frames = documents.front()["frames"];
        const std::size_t frame = random() % frames.size();
        const Key& key = keys()[random() % keys().size()];
        if (!frames[frame].contains(Pointer{key.path})) continue;
        Json& value = frames[frame][Pointer{key.path}];
        if (value.contains("path") && value["path"] == "gone") continue;
        value = value == key.usual ? key.changed : key.usual;
        CAPTURE(key.path, frame);

        const trace::Comparison comparison = compare(documents);
        if (comparison.equivalent()) {
            const std::string gaps = fmt::to_string(
                fmt::join(not_compared(comparison, trace::Gap::Kind::missing), "\n"));
            CAPTURE(gaps);
            const bool was_cut_off = std::cmp_greater_equal(frame, comparison.frames_compared());
            const bool lacks_objects = key.word == "door" && gaps.contains("objects");
            CHECK((gaps.contains(was_cut_off ? "cut off" : key.word) || lacks_objects));
            CHECK(fails_strictness(comparison));
        }
        ++(comparison.equivalent() ? named : diverged);

        std::ranges::shuffle(documents, random);
        const trace::Comparison shuffled = compare(documents);
        CHECK(shuffled.equivalent() == comparison.equivalent());
        CHECK(fails_strictness(shuffled) == fails_strictness(comparison));
    }
    CHECK(diverged > 100);
    CHECK(named > 20);
}

} // namespace
} // namespace tracecmp::testing::verdict_property_test
