// What the panes say.
#include <limits>

#include "tests/tools/views/stepper/stepping.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"
#include "tools/support/utf8.hpp"
#include "tools/views/stepper/cube.hpp"
#include "tools/views/stepper/mosaic.hpp"
#include "tools/views/stepper/panes.hpp"

namespace tracecmp::testing::screen_test {
namespace {

using namespace views;
using namespace views::stepper;
using views::stepper::draw; // And not the namespace tracecmp::draw.

constexpr Size roomy{70, 30};

void check_fills(Session& session, Size size) {
    session.size = size;
    const Lines lines = draw(session);
    CAPTURE(size.width, size.height, text_of(lines));
    CHECK(std::ssize(lines) == size.height);
    CHECK(std::ranges::all_of(lines, [&](const Line& line) {
        const std::string text = line.text();
        return std::cmp_equal(display_width(text), size.width) && printable(text) == text;
    }));
}

} // namespace

TEST_CASE("Every effect fills the stepper's screen exactly", "[stepper]") {
    for (const std::string& name : catalog::effect_names()) {
        const auto comparison = run_for_stepper(name, {.frame_limit = 12});
        Session session{comparison, nullptr};
        check_fills(session, {80, 24});
        session.press("end");
        check_fills(session, {120, 36});
    }
}

TEST_CASE("The stepper fills a screen of any size, in every mode", "[stepper]") {
    const auto shield = run_for_stepper("Shield", {.stop_at = 2});
    const trace::Identity original = identity(catalog::find_effect("Shield"), "csharp");
    Session session{shield, &original};
    for (const char* key : {"d", "0", "c", "f", "v", "x", "?"}) {
        session.press(key);
        for (const Size size : {Size{1, 1}, {39, 30}, {40, 12}, {50, 16}, {200, 12}, {41, 60}})
            check_fills(session, size);
    }
}

TEST_CASE("A wrapped line loses nothing, and a cut one says that it was cut", "[stepper]") {
    CHECK(text_of(Line{"  call(first, second);"}.wrapped(14, 4)) ==
          "  call(first,\n    second);\n");
    CHECK(text_of(Line{"日本語のテキスト"}.wrapped(7, 0)) == "日本語\nのテキ\nスト\n");
    CHECK(Line{"日本語"}.fitted(4).text() == "日… ");
    CHECK(Line{"a\x1b\n"}.text() == R"(a\x1b\n)");
}

TEST_CASE("Each source marks where the step resumed and where it suspended", "[stepper]") {
    const auto warp = run_for_stepper("TimeWarp");
    const trace::Identity original = identity(catalog::find_effect("TimeWarp"), "csharp");
    Session session{warp, &original};
    session.press("right");
    const auto marks = [&](std::size_t tile, std::string_view marker, std::string_view code) {
        return std::ranges::any_of(
            code_pane(session, session.tiles[tile], roomy), [&](const Line& line) {
                return line.text().starts_with(marker) && words_of({line}).contains(code);
            });
    };
    CHECK(marks(0, "▶", "[2] yield return null;")); // Not run: it is placed by the point's number.
    CHECK(marks(0, "○", "[1] yield return null;"));
    CHECK(marks(1, "▶", "[2] state = 2;"));
    CHECK(marks(2, "▶", "[2] co_yield next_frame();"));
    CHECK(marks(3, "▶", "[2] co_await next_frame();"));
    CHECK_FALSE(marks(3, "▶", "[1]"));
}

TEST_CASE("A field is marked in the step that changes it, with its old value", "[stepper]") {
    const auto warp = run_for_stepper("TimeWarp");
    Session session{warp, nullptr};
    press(session, {"g", "4", "enter"});
    CHECK_THAT(words_of(fields_pane(session, 0, roomy)),
               ContainsSubstring("\n * <i>5__2 1 → 2\n") && ContainsSubstring("\n <>1__state 2\n"));
    // The C++ frames have the same counter, under GCC's name for it.
    for (const std::size_t variant : {1U, 2U})
        CHECK_THAT(words_of(fields_pane(session, variant, {28, 4})),
                   ContainsSubstring(" * i_2_") && ContainsSubstring(" 1 → 2\n"));
}

TEST_CASE("A suspended parent stays on screen, above the child that it waits for", "[stepper]") {
    const auto combo = run_for_stepper("Combo");
    Session session{combo, nullptr};
    press(session, {"g", "3", "enter"});
    CHECK_THAT(words_of(waits_pane(session, roomy)),
               ContainsSubstring("\n▷ Combo #1 child #3\n└ ▶ Spin #3 next frame\n") &&
                   !ContainsSubstring("Jab"));
    CHECK_THAT(words_of(fields_pane(session, 0, {28, 4})),
               ContainsSubstring("▷ Combo #1 [4]") && ContainsSubstring("▶ Spin #3 [2]"));
}

TEST_CASE("The allocations are those made up to this step", "[stepper]") {
    const auto respawn = run_for_stepper("Respawn", {.frame_limit = 5});
    Session session{respawn, nullptr};
    press(session, {"g", "2", "enter"});
    // The effect and two hops, each a machine and a Coroutine.
    CHECK(session.timeline.spending(0, session.at).so_far.total().count == 6);
    CHECK_THAT(words_of(memory_pane(session, roomy)), ContainsSubstring("Coroutine 3 ("));
    session.press("end");
    for (std::size_t variant = 0; variant < respawn.traces.size(); ++variant) {
        CHECK(session.timeline.spending(variant, session.at).so_far.total().bytes ==
              respawn.traces[variant].allocations().bytes);
    }
}

TEST_CASE("Large totals in a narrow pane leave the variants their names", "[stepper]") {
    const auto respawn = run_for_stepper("Respawn");
    Session session{respawn, nullptr};
    session.press("end");
    CHECK_THAT(text_of(memory_pane(session, {25, 6})), ContainsSubstring("generator") &&
                                                           ContainsSubstring(" B\n") &&
                                                           !ContainsSubstring("…"));
}

TEST_CASE("A stop is shown with its divergence, and Tab shows the other side", "[stepper]") {
    const auto shield = run_for_stepper("Shield", {.stop_at = 2});
    Session session{shield, nullptr};
    session.press("d");
    CHECK_THAT(words_of(draw(session)),
               ContainsSubstring("Shield #1 stopped") && ContainsSubstring("×"));
    CHECK_THAT(words_of(log_pane(session, roomy)),
               ContainsSubstring("1 shield up") && !ContainsSubstring("shield down"));
    session.press("tab");
    CHECK_THAT(words_of(log_pane(session, roomy)), ContainsSubstring("* 2 shield down"));
    session.press("v");
    CHECK_THAT(words_of(draw(session)), ContainsSubstring("Why: "));
}

TEST_CASE("Each pane's key hides it and shows it again", "[stepper]") {
    const auto shield = run_for_stepper("Shield");
    Session session{shield, nullptr};
    const std::vector<std::pair<std::string, std::string>> panes{
        {"2", "co_yield"},    {"c", "co_await"}, {"f", "<>1__state"}, {"s", "Stage"},
        {"w", "Waiting for"}, {"l", "─ Log"},    {"m", "Allocated"}};
    for (const auto& [key, text] : panes) {
        session.press(key);
        CHECK_THAT(text_of(draw(session)), !ContainsSubstring(text));
        session.press(key);
        CHECK_THAT(text_of(draw(session)), ContainsSubstring(text));
    }
}

TEST_CASE("With the code hidden, 80 by 24 has room for all the fields", "[stepper]") {
    const auto typewriter = run_for_stepper("Typewriter");
    Session session{typewriter, nullptr};
    CHECK_THAT(text_of(draw(session)), ContainsSubstring("⋯") && !ContainsSubstring("<>4__this"));
    session.press("c");
    CHECK_THAT(text_of(draw(session)), !ContainsSubstring("⋯") && ContainsSubstring("<>4__this"));
}

TEST_CASE("Scrolling past the top of the code is undone by one key", "[stepper]") {
    const auto fade = run_for_stepper("Fade");
    Session session{fade, nullptr};
    session.scroll = -60;
    limit_scroll(session);
    const std::string top = text_of(draw(session));
    CHECK_THAT(top, ContainsSubstring("// Fade.cs"));
    session.press("j");
    CHECK(text_of(draw(session)) != top);
}

TEST_CASE("Traces with no source, no steps or no frames can be stepped through", "[stepper]") {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    trace::Comparison comparison{.effect = "odd\x1b"};
    comparison.traces.resize(2);
    trace::Trace& bare = comparison.traces[0];
    bare.name = "bare.json";
    bare.frames = {{.number = 1},
                   {.number = 2, .steps = {{.id = 1, .line = 900, .point = 40, .awaited = 1}}}};
    bare.frames[0].scene.transform.position = {infinity, std::numeric_limits<float>::quiet_NaN(),
                                               0};
    bare.frames[1].scene.transform.scale = {0, 0, 0};
    trace::Trace& crashed = comparison.traces[1];
    crashed.name = "early.cpp";
    crashed.source.text = "// \x1b[2J";
    crashed.outcome = trace::Outcome::crashed;
    crashed.cause = "SIGSEGV";

    Session session{comparison, nullptr};
    CHECK_THAT(words_of(draw(session)), ContainsSubstring("FAILED") &&
                                            ContainsSubstring("× early.cpp crashed: SIGSEGV") &&
                                            ContainsSubstring("nothing resumes"));
    for (const char* key : {"right", "tab", "a", "d", "f", "v"}) {
        session.press(key);
        check_fills(session, {80, 24});
    }
}

TEST_CASE("The badge has both words of a verdict", "[stepper]") {
    trace::Comparison comparison;
    comparison.traces.resize(2);
    SECTION("A run is cut short") {
        comparison.traces[0].outcome = trace::Outcome::not_modelled;
        CHECK(title_bar(Session{comparison, nullptr}).text().ends_with(" CUT SHORT "));
    }
    SECTION("A program is cut off before it prints") {
        comparison.output = {.lines = 0, .without_exit_status = 0};
        comparison.traces[0].still_running = true;
        CHECK(title_bar(Session{comparison, nullptr}).text().ends_with(" NOT COMPARED "));
    }
}

TEST_CASE("The stage's cube moves, turns, grows and fades with its object", "[stepper]") {
    constexpr Rgb black = 0;
    const auto seen = [](const trace::ObjectState& object, double x) {
        return Cube{object, 1}.over(black, {x, -0.3});
    };
    const Rgb front = seen({}, 0);
    CHECK(front != black);
    CHECK(seen({}, -0.9) == black);
    CHECK(seen({.transform = {.position = {-0.9f, 0, 0}}}, -0.9) == front);
    CHECK(seen({.transform = {.scale = {2, 2, 2}}}, -0.9) == front);
    // A quarter turn brings the side that was on the right to the front.
    const Rgb right_side = Cube{{}, 1}.over(black, {0.5, 0});
    CHECK(right_side != front);
    CHECK(seen({.transform = {.rotation = engine::Quaternion::euler(0, 90, 0)}}, 0) == right_side);
    CHECK(seen({.color = {1, 1, 1, 0.5f}}, 0) == blend(black, front, 0.5));
}

TEST_CASE("The code pane marks the lines of C# that allocate", "[stepper]") {
    needs_csharp();
    const trace::Comparison comparison =
        subjects::compare({subjects::csharp_subject(catalog::find_effect("Boxing"))}, {});
    const Session session{comparison, nullptr};
    CHECK_THAT(
        words_of(code_pane(session, session.tiles.front(), {100, 40})),
        ContainsSubstring("yield return 0; \n + allocates again and again: 10 × int (200 B)"));
}

TEST_CASE("The stage's first changes are those since the scene that --set made", "[stepper]") {
    auto fade = run_for_stepper("Fade");
    const auto stage = [&] { return words_of(stage_pane(Session{fade, nullptr}, roomy)); };
    CHECK_THAT(stage(), !ContainsSubstring("x="));
    fade.scenario.parameters["transform.position"] = "7,0,0";
    CHECK_THAT(stage(), ContainsSubstring("x=0"));
}

TEST_CASE("An edge in the stage is drawn to an eighth of a cell", "[stepper]") {
    const Span cell =
        mosaic_cell([](double x, double /*y*/) { return x < 0.375 ? 0xff0000U : 0x0000ffU; }, 0, 0);
    CHECK(cell.text == "▍");
    CHECK(cell.look == Look{0xff0000U, 0x0000ff});
}

} // namespace tracecmp::testing::screen_test
