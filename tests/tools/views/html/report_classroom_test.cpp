// The page as a class meets it: on a projector and on phones, by keyboard, after a reload, and in
// another page's frame.
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "tests/tools/views/html/page.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::testing::report_classroom_test {
namespace {

struct Classroom : Page {
    int scrolled(const std::string& selector) {
        return evaluate("Math.round(document.querySelector('" + selector + "').scrollTop)");
    }

    /// Whether the key scrolls the first match away from its top, where it then puts it back.
    bool scrolls(const std::string& key, const std::string& selector) {
        const std::string top = "document.querySelector('" + selector + "').scrollTop";
        evaluate(top + " = 0");
        press(key);
        const bool has_moved = eventually(top + " > 0");
        evaluate(top + " = 0");
        return has_moved;
    }

    bool is_playing() { return evaluate("play.ariaPressed") == "true"; }

    std::string looks() {
        return evaluate("(({colorScheme, fontSize}) => `${colorScheme} ${fontSize}`)"
                        "(getComputedStyle(document.documentElement))");
    }
};

/// For a frame: it uses the page, and tells the outer page what came of that.
constexpr std::string_view use_in_frame = R"html(<script>
for (const key of ["t", "+", "ArrowRight", "]"]) dispatchEvent(new KeyboardEvent("keydown", {key}));
addEventListener("hashchange", () => parent.postMessage(
  [...errors, root.dataset.theme, root.style.getPropertyValue("--zoom"), byId("title").textContent], "*"));
document.querySelector("#effect-list a").click();
</script>)html";

} // namespace

TEST_CASE_METHOD(Classroom, "The page can be used in class", "[report][browser]") {
    SECTION("On every screen the timeline is wide, and the code has room and its indentation") {
        report({"Combo", "Spiral"}, "#frame=2");
        check_looks();
        // Each is a width, a height, and how often + is pressed.
        constexpr std::array<std::tuple<int, int, int>, 7> screens{{{1280, 800, 0},
                                                                    {1024, 768, 3},
                                                                    {1024, 768, 6},
                                                                    {390, 664, 0},
                                                                    {360, 640, 0},
                                                                    {664, 390, 0},
                                                                    {932, 430, 0}}};
        for (const auto& [width, height, presses] : screens) {
            CAPTURE(width, height, presses);
            resize(width, height);
            press("0");
            for (int i = 0; i < presses; ++i) press("+");
            CHECK(inspect("layoutFaults()").dump() == "[]");
            if (width < 400) CHECK(evaluate("timeline.clientWidth").get<int>() > 0.7 * width);
        }

        INFO("many fields leave the code its room, and each nested one speaks for itself");
        resize(1280, 800);
        open(file, "#effect=Spiral&frame=4");
        CHECK(inspect("Math.min(...drawn('.listing').map(linesInView))").get<int>() >= 10);
        CHECK(evaluate("document.documentElement.scrollHeight") == 800);
        const Json titles =
            evaluate("[...document.querySelector('.group').children].map(({title}) => title)");
        CHECK_THAT(titles.at(0), ContainsSubstring("<path>5__2\n8 B at offset"));
        CHECK_THAT(titles.at(4), ContainsSubstring("count\n4 B at offset") &&
                                     ContainsSubstring("In the Points that <path>5__2 holds"));
        INFO("a change in an object is none in the bytes that refer to it");
        press("ArrowRight");
        CHECK_FALSE(texts(".lane:nth-child(2) .group .changed").empty());
        CHECK(texts(".lane:nth-child(2) .bytes .changed").empty());
        check_looks();
    }

    SECTION("The keys scroll what overflows, and otherwise move the player") {
        report({"TimeWarp"}, "#frame=4");
        const std::string code = ".lane:nth-child(2) .listing";
        const std::array keys{"ArrowDown", "PageDown", "End", " "};
        click(code);
        for (const char* key : keys) CHECK(scrolls(key, code));
        CHECK(place() == "TimeWarp 4");
        CHECK_FALSE(is_playing());
        CHECK(after("ArrowRight") == "TimeWarp 5");
        press("Escape");
        CHECK(after("ArrowDown") == "TimeWarp 6");
        click(code);
        click("#back");
        CHECK(after("End") == "TimeWarp 10");

        resize(390, 664);
        open(file, "#frame=4");
        for (const char* key : keys) CHECK(scrolls(key, "html"));
        CHECK(place() == "TimeWarp 4");
        CHECK_FALSE(is_playing());
        press("PageDown", true);
        CHECK(place() == "TimeWarp 5");
        CHECK(scrolled("html") == 0);
        INFO("at the top there is no further to go");
        CHECK(after("Home") == "TimeWarp 1");
        click("#timeline");
        CHECK(after("End") == "TimeWarp 10");
    }

    SECTION("A reload keeps the theme, the size of the text, and what is hidden") {
        report({"Fade"});
        prefer_scheme("light");
        const std::string usual = looks();
        for (const char* key : {"t", "+", "+", "2", "m"}) press(key);
        const std::string chosen = looks();
        CHECK(chosen.starts_with("dark"));
        CHECK(eventually("location.hash.endsWith('&hide=lowered&without=memory')"));
        reload();
        CHECK(looks() == chosen);
        CHECK(texts("#hidden-parts button") == Words{"lowered", "memory"});
        CHECK(inspect("drawn('.lane, .memory').length") == 3);
        check_looks();

        click("#hidden-parts button");
        click("#hidden-parts button");
        CHECK(text("#hidden-parts").empty());
        CHECK(inspect("drawn('.lane, .memory').length") == 7);
        press("t");
        press("0");
        reload();
        CHECK(looks() == usual);
    }

    SECTION("In a sandboxed frame, which has no storage, nothing throws") {
        report({"Fade", "TimeWarp"});
        prefer_scheme("light");
        std::string inner = read_file(file) + std::string{use_in_frame};
        inner.insert(inner.find("<script"),
                     "<script>const errors = [];"
                     "onerror = (message) => errors.push(message);</script>");
        replace_all(inner, "&", "&amp;");
        replace_all(inner, "\"", "&quot;");
        write_file(file, fmt::format("<meta charset=utf-8><link rel=icon href=data:,>"
                                     "<script>onmessage = ({{data}}) => window.told = data</script>"
                                     "<iframe sandbox=allow-scripts srcdoc=\"{}\"></iframe>",
                                     inner));
        open(file);
        REQUIRE(eventually("window.told !== undefined"));
        CHECK(evaluate("told").get<Words>() == Words{"dark", "1.1", "Fade"});
    }
    check_quiet();
}

} // namespace tracecmp::testing::report_classroom_test
