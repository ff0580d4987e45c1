// What the slides hold, drawn from made-up runs. slides_in_browser_test.cpp measures their text.
#include <algorithm>
#include <set>

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/views/pictures/canvas.hpp"
#include "tools/views/pictures/pictures.hpp"
#include "tools/views/pictures/stays.hpp"

namespace tracecmp::testing::pictures_test {
namespace {

using namespace views::pictures;
using Texts = std::vector<std::string>;

/// Those of all its slides, in order.
Texts texts_of(const Picture& picture) {
    Texts texts;
    for (const std::string& slide : picture.slides) {
        for (std::string_view line : lines_in(slide)) {
            if (!line.starts_with("<text")) continue;
            line.remove_prefix(line.find('>') + 1);
            texts.emplace_back(line.substr(0, line.find('<')));
        }
    }
    return texts;
}

Texts beginning_with(std::string_view start, Texts texts) {
    std::erase_if(texts, [&](const std::string& text) { return !text.starts_with(start); });
    return texts;
}

trace::Layout layout_of(std::size_t members) {
    trace::Layout layout{"Run", 4 * members};
    for (std::size_t i = 0; i < members; ++i)
        layout.members.push_back({fmt::format("local{}", i), "int", 4 * i, 4, trace::Role::local});
    return layout;
}

views::ReportedEffect effect_of(const std::string& name, const Texts& variants) {
    views::ReportedEffect effect{{.effect = name}};
    for (const std::string& variant : variants) {
        trace::Trace& trace = effect.comparison.traces.emplace_back();
        trace.name = variant;
        trace.built_with = "GCC 1.0";
    }
    return effect;
}

Picture byte_map_of(std::size_t members) {
    const trace::Comparison comparison = effect_of("Demo", {"one"}).comparison;
    return byte_map_picture(comparison, comparison.traces[0], layout_of(members));
}

/// A program that resumes one coroutine, and prints so many lines.
Picture sequence_of(int printed_lines) {
    trace::Comparison comparison = effect_of("demo.cpp", {"demo.cpp"}).comparison;
    trace::Trace& trace = comparison.traces[0];
    trace.kind = trace::ProgramRun{};
    trace.event_count = 1;
    trace::Frame& frame = trace.frames.emplace_back();
    frame.number = 1;
    frame.events.push_back({.kind = trace::EventKind::resume, .id = 1, .coroutine = "count"});
    for (int i = 1; i <= printed_lines; ++i) frame.printed.push_back({1, fmt::format("{}\n", i)});
    return sequence_picture(comparison, trace);
}

/// Each state can follow each other.
lower::Lowering machine_of(int points) {
    lower::Lowering lowering{.method = "Run", .stages = {{}}};
    for (int point = 1; point <= points; ++point) {
        lowering.points.push_back(point);
        lowering.stages[0].listing.push_back({"  yield return null;", 10 + point, point});
        for (int from = 0; from <= points; ++from) lowering.transitions.push_back({from, point});
    }
    return lowering;
}

std::ptrdiff_t arrows_in(const Picture& picture) {
    return std::ranges::count_if(lines_in(picture.slides.at(0)), [](std::string_view line) {
        return line.starts_with("<g class='transition'");
    });
}

} // namespace

TEST_CASE("A large frame is split over slides, which have each member once", "[pictures]") {
    for (const std::size_t members : {1UZ, 20UZ, 21UZ, 43UZ, 44UZ, 45UZ, 300UZ}) {
        CAPTURE(members);
        const Picture picture = byte_map_of(members);
        Texts listed = texts_of(picture);
        std::erase_if(listed, [](const std::string& text) { return !text.ends_with(": int"); });
        CHECK(listed == mapped(layout_of(members).members,
                               [](const auto& member) { return member.name + ": int"; }));
        CHECK(picture.omission.empty());
        CHECK(beginning_with("Built with GCC 1.0.", texts_of(picture)).size() ==
              picture.slides.size());
    }
    CHECK(byte_map_of(20).slides.size() == 1);
    CHECK(byte_map_of(300).slides.size() > 1);
}

TEST_CASE("Past the last slide, a picture counts what it leaves out", "[pictures]") {
    const Picture picture = byte_map_of(5000);
    REQUIRE(picture.slides.size() == most_slides);
    const auto listed = std::ranges::count_if(
        texts_of(picture), [](const std::string& text) { return text.ends_with(": int"); });
    const std::string lost = counted(5000 - listed, "member");
    CHECK(picture.omission.contains(lost));
    CHECK(picture.slides.back().contains("Left out before this slide: " + lost));
    CHECK(picture.slides.back().contains(">local4999: int<"));
}

TEST_CASE("A long run of printed lines is folded on a slide", "[pictures]") {
    CHECK(beginning_with("&gt;\u00a0", texts_of(sequence_of(16))).size() == 16);
    const Texts folded = texts_of(sequence_of(1008));
    CHECK(beginning_with("&gt;\u00a0", folded).size() == 8);
    CHECK(beginning_with("...", folded) == Texts{"... 1,000 more printed lines"});
    CHECK(std::ranges::contains(folded, "&gt;\u00a01008"));
}

TEST_CASE("The diagram of states says which steps have no arrow", "[pictures]") {
    const lower::LoweredFile file{.name = "Demo.cs", .built_with = "Roslyn 1.0"};
    const Picture small = states_picture(file, machine_of(3));
    CHECK(arrows_in(small) == 12);
    CHECK(std::ranges::contains(texts_of(small), "[2] line 12: yield return null;"));
    CHECK(small.slides.at(0).contains("Roslyn 1.0: unchecked."));

    const Picture dense = states_picture(file, machine_of(24));
    CHECK(arrows_in(dense) == 48);
    CHECK(dense.slides.at(0).contains("Of its 600 steps, only"));
    CHECK(beginning_with("1 to 24", texts_of(dense)).size() == 25);

    const Picture refused = states_picture(file, machine_of(25));
    CHECK(refused.slides.empty());
    CHECK(refused.omission.contains("25 suspension points"));
}

TEST_CASE("A coroutine stays at a place from one step to its next", "[pictures]") {
    trace::Comparison comparison = effect_of("Demo", {"one"}).comparison;
    trace::Trace& trace = comparison.traces[0];
    const auto step = [](int id, int point) {
        return trace::Step{.id = id, .coroutine = "Run", .point = point};
    };
    trace.frames = {{.number = 1, .steps = {step(1, 2), step(2, 1)}},
                    {.number = 2, .steps = {step(3, 1)}},
                    {.number = 3, .steps = {step(1, 0)}, .stopped = {2}},
                    {.number = 4}};
    trace.frames[2].steps[0].result = trace::StepResult::finished;

    Texts stays;
    for (const Track& track : tracks_of(trace, trace, TimeAxis{comparison})) {
        for (const auto& [begin, end, id] : track.stays)
            stays.push_back(
                fmt::format("{} #{} {} to {}", trimmed(track.place.words), id, 4 * begin, 4 * end));
    }
    CHECK(stays == Texts{"[1] #2 0.5 to 2.5", "[1] #3 1 to 4", "[2] #1 0 to 2", "done #1 2 to 2",
                         "stopped #2 2.5 to 2.5"});
}

TEST_CASE("The names of pictures are plain, and differ even without their case", "[pictures]") {
    std::vector effects{
        effect_of("a.cpp", {"x"}), effect_of("A.cpp", {"x"}), effect_of("../ü -\n", {"x"}),
        effect_of("a_cpp_2", {"v 1", "v-1"}),
        effect_of("lessons/" + std::string(300, 'x') + "/coroutines/awaitable/Beacon.cs", {"x"})};
    for (views::ReportedEffect& effect : effects) {
        for (trace::Trace& trace : effect.comparison.traces) trace.layouts = {layout_of(1)};
    }
    effects[0].comparison.traces[0].layouts.push_back(layout_of(60));

    Texts names;
    for (const EffectPictures& pictures : pictures_of(effects)) {
        for (const Picture* picture : pictures.all()) {
            for (std::size_t i = 0; i < picture->slides.size(); ++i)
                names.push_back(picture->file_name(i));
        }
    }
    CHECK(names == Texts{"a_cpp-bytes-Run.svg", "a_cpp-bytes-Run_2-01.svg",
                         "a_cpp-bytes-Run_2-02.svg", "A_cpp_2-bytes-Run.svg",
                         "unnamed-bytes-Run.svg", "a_cpp_2_2-bytes-v_1-Run.svg",
                         "a_cpp_2_2-bytes-v_1_2-Run.svg",
                         "lessons_xxxxxxxx__coroutines_awaitable_Beacon_cs-bytes-Run.svg"});
}

TEST_CASE("Anyone's text is only text on a slide", "[pictures]") {
    Canvas canvas;
    canvas.text({}, " <a>&  \x01\xff\xef\xbf\xbf日", {});
    CHECK(texts_of({{canvas.file({})}}) == Texts{"\u00a0&lt;a&gt;&amp; \u00a0\\x01\\xff\\uffff日"});
    CHECK(lines_within("日本語日本語日本語", 6, 2) == Texts{"日本語", "日本…"});
    CHECK(lines_within("one two", 4, 2) == Texts{"one", "two"});
}

} // namespace tracecmp::testing::pictures_test
