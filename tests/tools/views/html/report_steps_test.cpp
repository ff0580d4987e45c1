// The page's account of a frame: its steps, their order, and where each coroutine stands.
#include "tests/tools/views/html/page.hpp"

namespace tracecmp::testing::report_steps_test {
namespace {

/// `selector`, within the lane of the lowered variant.
std::string lowered(const std::string& selector) { return ".lane:nth-child(2) " + selector; }

} // namespace

TEST_CASE_METHOD(Page, "The page gives an account of each frame", "[report][browser]") {
    SECTION("A frame's steps are listed in order, with their phases") {
        report({"Combo", "Phases"}, "#effect=Combo&frame=2");
        CHECK(texts(".step b") == Words{"Jab #2", "Combo #1", "Spin #3"});
        CHECK(texts(lowered(".card h3 b")) == Words{"Jab", "Combo", "Spin"});
        CHECK(text("#steps .phase") == "after Update");

        INFO("the page moves by step, and shows the scene of the last whole frame meanwhile");
        press("ArrowUp");
        press("ArrowUp");
        CHECK(text(".step[aria-current=true] b") == "Jab #2");
        CHECK(texts(lowered(".status")) == Words{"finished", "waits for Jab #2"});
        CHECK_THAT(text(".caption"), ContainsSubstring("(after frame 1)"));
        CHECK(eventually("location.hash === '#effect=Combo&frame=2&step=1'"));
        CHECK(after("ArrowUp") == "Combo 1");
        open(file, "#effect=Combo&frame=2&step=2");
        CHECK_THAT(text(lowered(".resumed")), ContainsSubstring("case 1:"));
        CHECK_THAT(texts(lowered(".will-resume")).at(0), ContainsSubstring("case 2:"));

        press("]");
        press("End");
        CHECK(texts("#steps .phase") == Words{"after Update", "end of frame"});
        click(".step");
        CHECK(texts(".status") == Words(3, "waits for the frame's end"));
    }

    SECTION("A click on a point shows that line, or says why it cannot") {
        report({"Combo", "HitStop", "Misfire", "Spiral", "Interrupt"});
        resize(1024, 768);
        const auto click_point = [&](const std::string& line) {
            evaluate("document.querySelector(\"" + line + " button\").click()");
        };
        for (const std::string effect : {"Combo", "HitStop", "Misfire"}) {
            open(file, "#effect=" + effect);
            for (const std::string& point : texts(lowered("button.point"))) {
                CAPTURE(effect, point);
                const std::string line = lowered("[data-point='" + point + "']");
                evaluate("document.querySelector(\"" + line +
                         "\").scrollIntoView({block: 'center'})");
                click_point(line);
                CHECK(inspect("inView(`" + line + "`, '.listing')") == true);
            }
        }

        open(file, "#effect=Combo&frame=3");
        CHECK_THAT(text(lowered(".hints .paused")), ContainsSubstring("paused at line"));

        for (const auto& [effect, point] :
             {std::pair<std::string, std::string>{"Spiral", "1"}, {"Interrupt", "4"}}) {
            open(file, "#effect=" + effect);
            click_point(".original [data-point='" + point + "']");
            CHECK_THAT(text("#notice"),
                       ContainsSubstring("no coroutine is left waiting at point " + point) &&
                           ContainsSubstring("The code may still pass it"));
        }
    }

    SECTION("Back returns to the effect before, and the address follows play") {
        report({"Fade", "TimeWarp", "Heartbeat"});
        press("ArrowRight");
        press("]");
        click("#next-effect");
        press(" ");
        CHECK(eventually(
            "/Heartbeat&frame=([2-9]|\\d\\d)/.test(location.hash) && play.ariaPressed === 'true'"));
        evaluate("history.back()");
        CHECK(eventually("document.title.startsWith('TimeWarp')"));
        evaluate("history.back()");
        CHECK(eventually("document.title.startsWith('Fade')"));
        CHECK(place() == "Fade 2");
    }

    SECTION("Play does not write over an address that the page has yet to follow") {
        report({"Fade", "TimeWarp"});
        // A browser changes the address first and sends the event later. Here a tick falls between.
        evaluate(
            "location.hash = '#effect=TimeWarp&frame=3'; player.goTo(2); player.address.flush()");
        REQUIRE(eventually("document.title.startsWith('TimeWarp')"));
        CHECK(place() == "TimeWarp 3");
    }

    SECTION("The list of effects can be used by keyboard alone") {
        report({"Fade", "TimeWarp", "Heartbeat"});
        evaluate("title.focus(); title.click()");
        press("ArrowRight");
        press("ArrowRight");
        CHECK(text("#effect-list :focus b") == "Heartbeat");
        press(" ");
        CHECK(eventually("document.title.startsWith('Heartbeat')"));
        press(" ");
        CHECK(texts("dialog[open]").empty());
        CHECK(texts("#play[aria-pressed=true]").size() == 1);
    }

    SECTION("Values and labels survive a projector's zoom, and a phone") {
        report({"TimeWarp"}, "#frame=4");
        resize(1024, 768);
        for (int presses = 1; presses <= 6; ++presses) {
            CAPTURE(presses);
            press("+");
            CHECK(inspect("inView('.fields dd, .status', '.cards')") == true);
            CHECK(evaluate("Math.max(...[...document.querySelectorAll('.fields')].map((fields) => "
                           "fields.getBoundingClientRect().bottom)) <= "
                           "document.querySelector('footer').getBoundingClientRect().top") == true);
        }

        press("0");
        resize(390, 844);
        open(file);
        CHECK(evaluate("getComputedStyle(document.querySelector('.coroutines span')).fontSize") !=
              "0px");
        CHECK(texts(".coroutines span").at(1) == "[2]");
        CHECK(evaluate("totals.checkVisibility()") == true);
    }

    SECTION("The page marks the lines of C# that allocate") {
        needs_csharp();
        report({"Boxing", "--variants", "csharp"});
        CHECK(text(".line[data-point] .allocates")
                  .ends_with("+ allocates again and again: 10 × int (200 B)"));
        press("End");
        CHECK_THAT(text(".ledger"), ContainsSubstring("box 10 (200 B)"));
    }

    SECTION("The page lists what was not compared") {
        write_file(folder.path() / "t.json", R"({"frames": [{"scene": {"color": [1, 1, 1, 1]}}]})");
        report({"Fade", folder.path() / "t.json"});
        CHECK(text(".gap") == "Not compared: t.json is cut off after frame 1 of 11.");
    }

    SECTION("A C++ program's page has its lowered code, its passes and its states") {
        needs_clang();
        report({source_dir() / "docs/workshop/examples/fibonacci.cpp"}, "#frame=1&step=5");
        CHECK(text(".generated .standing") == "checked");
        CHECK(texts(".generated .passes button") ==
              Words{"source", "wrap", "expand", "spill", "layout", "states", "ramp"});
        CHECK_THAT(text(".generated .reasons"),
                   ContainsSubstring("a (int, 4 bytes) must outlive [1]"));
        CHECK(texts(".generated .reasons > p code") ==
              Words{"limit", "initial_awaiter", "a", "b", "awaiter_1", "final_awaiter"});
        check_looks();
        // It waits at its initial suspension, and then at its co_yield.
        CHECK(texts(".generated .state.lit text") == Words{"0"});
        open(file, "#frame=1&step=10");
        CHECK(texts(".generated .state.lit text") == Words{"1"});
    }
    check_quiet();
}

} // namespace tracecmp::testing::report_steps_test
