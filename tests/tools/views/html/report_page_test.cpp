// The page, in a real browser. Every section ends by holding it to a silent console and no
// requests.
#include <limits>

#include "tests/tools/views/html/page.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/views/html/report.hpp"

namespace tracecmp::testing::report_page_test {

TEST_CASE_METHOD(Page, "The page plays a report", "[report][browser]") {
    SECTION("Every effect is drawn from its first frame to its last") {
        report({});
        for (const std::string& name : catalog::effect_names()) {
            CHECK(place() == name + " 1");
            CHECK(text("#verdict .badge") == "EQUIVALENT");
            CHECK(texts(".lane h2 b") == Words{"C# original", "lowered", "generator", "awaitable"});
            CHECK(texts(".stage .cube").size() == 3);
            press("End");
            CHECK("of " + text("#frame") == text("#frame-count"));
            press("]");
        }
    }

    SECTION("A link opens an exact effect and frame") {
        report({"Fade", "TimeWarp", "Combo"}, "#effect=TimeWarp&frame=7");
        CHECK(place() == "TimeWarp 7");
        CHECK(texts(".caption") == Words(3, "x=-0.2\nyaw=90"));
        CHECK(texts(".here .point") == Words(4, "3"));
        CHECK_THAT(text(".original .here"),
                   ContainsSubstring("23") && ContainsSubstring("yield return"));
        CHECK(texts(".lane:nth-child(2) .fields .changed") == Words{"<i>5__21"});

        INFO("the address follows the page, and the page the address");
        press("ArrowRight");
        CHECK(eventually("location.hash === '#effect=TimeWarp&frame=8'"));
        evaluate("location.hash = '#effect=combo&frame=3'");
        CHECK(eventually("document.title.startsWith('Combo')"));
        CHECK(texts(".lane:nth-child(2) .status") == Words{"waits a frame", "waits for Spin #3"});

        INFO("a link to nowhere says so");
        open(file, "#effect=TimeWarp&frame=99");
        CHECK(place() == "TimeWarp 10");
        CHECK(text("#notice") == "TimeWarp has no frame “99”.");
        open(file, "#effect=<b>%&frame=x");
        CHECK(place() == "Fade 1");
        CHECK(text("#notice") == "This report has no effect “<b>%”.");
    }

    SECTION("A link is followed even if the address was about to be updated") {
        report({"Fade", "TimeWarp"});
        // The page's timer is made to fire after the address changes, and before the page is told.
        evaluate(R"(const realSetTimeout = setTimeout;
        let updateAddress;
        setTimeout = (callback) => { updateAddress = callback; };
        player.seek(2);
        setTimeout = realSetTimeout;
        location.hash = "#effect=TimeWarp&frame=3";
        updateAddress();)");
        CHECK(eventually("document.title.startsWith('TimeWarp')"));
        CHECK(place() == "TimeWarp 3");
    }

    SECTION("The keyboard and the pointer move through a run") {
        report({"Heartbeat", "TimeWarp"});
        CHECK(after("ArrowLeft") == "Heartbeat 1");
        CHECK(after("ArrowRight") == "Heartbeat 2");
        CHECK(after("PageDown") == "Heartbeat 61");
        CHECK(after("a") == "Heartbeat 121");
        CHECK(after("PageUp") == "Heartbeat 61");
        CHECK(after("End") == "Heartbeat 300");
        CHECK(after("Home") == "Heartbeat 1");
        CHECK(after("[") == "TimeWarp 1");

        click("#timeline", 0.45);
        CHECK(place() == "TimeWarp 5");
        click(".original [data-point='3'] button");
        CHECK(place() == "TimeWarp 6");
        CHECK(texts(".linked .point") == Words(4, "3"));

        press("s");
        press(" ");
        CHECK(eventually("location.hash === '#effect=TimeWarp&frame=10'"));
        CHECK(texts("#play[aria-pressed=false]").size() == 1);

        press("1");
        press("e");
        click("#effect-list a");
        CHECK(eventually("document.title.startsWith('Heartbeat')"));
        CHECK(texts(".lane:not([hidden]) h2 b") == Words{"lowered", "generator", "awaitable"});
        press("?");
        CHECK(texts("dialog[open] h2") == Words{"Keys"});
    }

    SECTION("The list of effects opens at the current one") {
        report({"Fade", "TimeWarp", "Combo"}, "#effect=TimeWarp");
        press("e");
        CHECK(text("#effect-list :focus b") == "TimeWarp");
    }

    SECTION("Focus that moves before a new effect is painted leaves the console silent") {
        report({"Fade", "TimeWarp"});
        evaluate(R"(player.turnPage(1);
        timeline.focus();
        requestAnimationFrame(() => { window.repainted = true; });)");
        CHECK(eventually("window.repainted === true"));
        CHECK(texts("#timeline:focus").size() == 1);
    }

    SECTION("The page's bytes are those that the JSON gives") {
        report({"Heartbeat"}, "#frame=121");
        const auto variants =
            tracecmp({"Heartbeat", "--frames", "121", "--format", "json"}).json().at("variants");
        Words totals;
        Words sizes;
        std::size_t members = 0;
        for (const auto& variant : variants) {
            const auto& sum = variant.at("allocations");
            totals.push_back(sum.at("count").dump() + " (" + sum.at("bytes").dump() + " B)");
            const auto& layout = variant.at("layouts").at(0);
            sizes.push_back(layout.at("size").dump() + " B");
            members += layout.at("members").size();
        }
        CHECK(texts("#totals b") == totals);
        CHECK(texts(".card .size") == sizes);
        CHECK(texts(".bytes span").size() == members);
        CHECK(texts(".cause.fresh").size() == 1);
        CHECK_THAT(text(".cause.fresh"), ContainsSubstring("wait object 3"));
        const auto& last = variants[0]["frames"].back()["allocations"][0];
        CHECK(texts(".growth") == Words{'+' + last["bytes"].dump() + " B"});
    }

    SECTION("A field that changes is marked, and so are its bytes") {
        report({"TimeWarp"}, "#frame=4");
        CHECK(texts(".fields .changed dd") == Words(3, "2"));
        CHECK(texts(".bytes .changed[data-role=local]").size() == 3);
        click(".fields .changed");
        CHECK(texts(".bytes .changed.linked").size() == 1);
    }

    SECTION("A divergence is shown with both sides and its reason") {
        report({"Shield", "--stop-at", "2"}, {}, 1);
        CHECK(text("#verdict .badge") == "DIVERGED");
        CHECK_THAT(text(".difference"), ContainsSubstring("lowered: nothing") &&
                                            ContainsSubstring(R"(generator: "shield down")"));
        CHECK_THAT(text(".reason"), ContainsSubstring("without calling Dispose"));
        CHECK(texts(".lane.bad").empty());
        CHECK(after("d") == "Shield 2");
        CHECK(texts(".lane.bad h2 b") == Words{"generator", "awaitable"});
        CHECK(texts(".log .fresh") == Words(2, "2shield down"));
        INFO("no step ran in that frame, so no line is shaded");
        CHECK(text(".side a") == "Shield #1 was stopped at line 25");
        CHECK(texts(".shaded").empty());
        check_looks();
    }

    SECTION("Markup in an effect's text stays text") {
        const std::string message = "</script><!--<script><img src=x onerror=alert(1)>{{data}}&lt;";
        report({"Typewriter", "--set", "message=" + message + "\x1b"});
        press("End");
        CHECK(texts(".stage .text") == Words(3, message + "\\x1b"));
        CHECK_THAT(text("#verdict"), ContainsSubstring(message));
        CHECK(texts("img").empty());
    }

    SECTION("The page follows the system's theme and fits its window") {
        const std::string paper = "getComputedStyle(document.body).backgroundColor";
        report({"HeartbeatCached", "Combo"}, "#frame=300");
        prefer_scheme("light");
        const Json light = evaluate(paper);
        prefer_scheme("dark");
        CHECK(evaluate(paper) != light);
        press("t");
        CHECK(evaluate(paper) == light);

        for (const auto& [width, height] : {std::pair{1920, 1080}, {1280, 720}, {390, 844}}) {
            CAPTURE(width);
            resize(width, height);
            CHECK(evaluate("document.documentElement.scrollWidth").get<int>() <= width);
            CHECK(evaluate("speed.getBoundingClientRect().right").get<double>() <= width);
            CHECK(evaluate("lanes.scrollWidth <= lanes.clientWidth") == true);
            CHECK(evaluate("timeline.getBoundingClientRect().bottom").get<double>() <= height);
        }
    }

    SECTION("A C# original that was run has a lane like the others") {
        needs_csharp();
        report({"TimeWarp", "--csharp"}, "#frame=3");
        CHECK(texts(".lane h2 b") == Words{"lowered", "generator", "awaitable", "csharp"});
        CHECK(texts(".here .point") == Words(4, "2"));
        CHECK(texts(".lane:last-child .fields .changed") == Words{"<i>5__21"});
    }

    SECTION("Traces with no source, no steps or no frames are still shown") {
        trace::Trace bare;
        bare.name = "<i>bare.json";
        bare.frames = {{.number = 1}, {.number = 2}};
        bare.frames[1].scene.transform.position.x = std::numeric_limits<float>::quiet_NaN();
        bare.frames[1].scene.objects["door"].text = "open";
        bare.frame_count = 2;
        trace::Trace crashed;
        crashed.name = "mine.cpp";
        crashed.outcome = trace::Outcome::crashed;
        crashed.cause = "SIGSEGV";
        trace::Trace cut_short = crashed;
        cut_short.outcome = trace::Outcome::not_modelled;
        const std::vector<views::ReportedEffect> pages{
            {{.effect = "Mine", .traces = {bare, crashed}}},
            {{.effect = "Mine", .traces = {cut_short}}}};
        write_file(file, views::html_report(pages, views::pictures::pictures_of(pages)));
        open(file);

        CHECK(text("#verdict .badge") == "FAILED");
        CHECK(texts(".lane h2 b") == Words{"<i>bare.json", "mine.cpp"});
        CHECK(texts(".listing") == Words(2, "No source."));
        CHECK(after("End") == "Mine 2");
        CHECK(texts(".caption") == Words{"x=NaN\n(cannot be drawn)", "No frame was recorded."});
        CHECK(text(".stage .text") == "door: open");
        CHECK(texts(".outcome") == Words{"finished", "crashed"});
        CHECK(after("]") == "Mine (2) 1");
        CHECK(text("#verdict .badge") == "CUT SHORT");
        CHECK(after("End") == "Mine (2) 1");
        check_looks();
    }
    check_quiet();
}

} // namespace tracecmp::testing::report_page_test
