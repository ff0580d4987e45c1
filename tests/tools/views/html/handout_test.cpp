// report --course
#include "tests/support/folder.hpp"
#include "tests/tools/views/html/paper.hpp"

namespace tracecmp::testing::handout_test {
namespace {

struct Course : Folder {
    Course() {
        write("c/course.yaml", "version: 1\ntitle: </title><script>window.ran = 1</script>\n"
                               "tracks: {half: {lessons: [1.md]}}\n");
        write("c/exercises/count.yaml", "task: Count <b>up</b>\n");
        write("c/exercises/count.cpp", "int main() {}\n");
        write("c/solutions/count.cpp", "int main() {} // The secret.\n");
        write("c/hints/count.txt", "The secret.\n");
    }

    [[nodiscard]] Ran handout(Words words = {}) const {
        words.insert(words.begin(), {"report", "--course", "c", "-o", "h.html"});
        return tracecmp(words);
    }
    [[nodiscard]] std::string html() const { return read_file(*this / "h.html"); }
};

std::size_t count_in(const std::string& text, const std::string& piece) {
    std::size_t count = 0;
    for (std::size_t at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1))
        ++count;
    return count;
}

} // namespace

TEST_CASE_METHOD(Course, "A lesson's commands are parsed and played, and write nothing",
                 "[report][elsewhere]") {
    needs_csharp();
    write("c/examples/a b/fade.json", tracecmp({"Fade", "--format", "json"}).out);
    write("c/examples/M.cs", read_file(source_dir() / "docs/workshop/examples/Mailbox.cs"));
    const std::string outside = *this / "outside";
    write("c/1.md", fmt::format(R"(```console
$ tracecmp workshop init {0}
$ cd course/examples && ./tracecmp Fade "a b"/*.json --watch | head > {0}
$ touch {0}; tracecmp step Fade \
>     --frames 3 # Three.
$ tracecmp report Gate -o {0}.html --pictures {0}
$ tracecmp show Fade --layout; tracecmp lower M.cs --coroutine Add
$ tracecmp Shield --stop-at 2
$ tracecmp workshop watch
$ tracecmp Fdae
tracecmp Output
$ tracecmp $(touch {0})
$ tracecmp ../../h.cpp
$ tracecmp Fade --frames 20000 --summary
```

```sh
tracecmp Gate
tracecmp yours.cpp
```

![a](missing.png) [b](2.md#nowhere)
)",
                                outside));
    write("c/2.md", "\xEF\xBB\xBF# Two\r\n\r\n```console\r\n$ tracecmp Gate\r\n```\r\n");
    const Ran ran = handout();
    CHECK(ran.status == 2);
    for (const char* message :
         {"c/1.md:10: `tracecmp Fdae` fails: there is no effect 'Fdae': did you mean Fade?",
          "fails: only a shell could expand its $",
          "c/1.md:13: `tracecmp ../../h.cpp` fails: ../../h.cpp is outside a learner's folder",
          "c/1.md:14: `tracecmp Fade --frames 20000 --summary` is only shown",
          "c/1.md:19: `tracecmp yours.cpp` is only shown", "c/1.md:22: missing.png is no PNG",
          "c/1.md:22: 2.md has no heading #nowhere",
          "wrote 2 lessons, 8 players and 1 exercise to h.html"})
        CHECK_THAT(ran.err, ContainsSubstring(message));
    CHECK(count_in(ran.err, "\n") == 8);
    CHECK_FALSE(std::filesystem::exists(outside));
    CHECK_FALSE(std::filesystem::exists(outside + ".html"));

    const std::string page = html();
    CHECK(count_in(page, R"(<p class="failure">)") == 3);
    CHECK(count_in(page, "Fade against fade.json") > 0);
    // The generated code follows the run by the number of each await.
    CHECK(count_in(page, R"("method":"Add")") == 1);
    CHECK(count_in(page, R"("activity":"awaits Mailbox","point":2)") == 2);
    CHECK(count_in(page, "class Player {") == 1);
    CHECK(count_in(page, "secret") == 0);

    CHECK_THAT(handout({"--track", "half", "--no-players"}).err,
               ContainsSubstring("c/1.md:10:") && ContainsSubstring("wrote 1 lesson, 0 players"));
    CHECK(count_in(html(), R"(b<span class="address"> (2.md#nowhere))") == 1);
    check_refused(handout({"--dt", "1"}), "--course takes no --dt");
    check_refused(tracecmp({"report", "--track", "half", "-o", "h.html"}), "add --course");
}

TEST_CASE_METHOD(Course, "Every command and link of the shipped lessons is understood",
                 "[report][elsewhere]") {
    const Ran ran = tracecmp({"report", "--course", "builtin", "--no-players", "-o", "h.html"});
    INFO(ran.err);
    CHECK(ran.status == 0);
    CHECK(count_in(ran.err, "\n") == 1);
}

TEST_CASE_METHOD(Course, "A handout's players take their own keys, and it prints whole",
                 "[report][browser]") {
    write("c/a picture.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="40" height="9">)"
                             "<script>top.ran = 1</script></svg>");
    write("c/1.md", "# One\n\n[on](2%20%22%25.md#ü-b) [x](javascript:ran=1) ![p](a%20picture.svg)\n"
                    "<img src=x onerror='ran=1'>\n\n"
                    "```console\n$ tracecmp Fade\n$ tracecmp Shield --stop-at 2\n" +
                        std::string(300, 'x') + "\n```\n");
    std::string far_below;
    for (int i = 0; i < 100; ++i) far_below += "Text.\n\n";
    write("c/2 \"%.md", "# Two\n\n" + far_below + "## Ü b\n\n```sh\ntracecmp step Gate\n```\n");
    REQUIRE(handout().status == 0);

    Browser page;
    page.open(*this / "h.html");
    page.evaluate(R"(
        var inner = (n) => document.querySelectorAll(".player")[n].querySelector("iframe")?.contentDocument;
        var places = () => [0, 1].map((n) => inner(n)?.getElementById("frame")?.textContent).join();)");
    REQUIRE(page.eventually("places() === '1,1'"));
    CHECK(page.evaluate("inner(2) === undefined") == true);
    CHECK(page.evaluate("document.title") == "</title><script>window.ran = 1</script>");
    CHECK(page.texts("#contents a") == Words{"One", "Two", "Ü b", "Exercises"});
    CHECK(page.texts("#exercises td") == Words{"count", "Count <b>up</b>", "count.cpp"});
    CHECK(page.evaluate("[...document.images].map((it) => it.naturalWidth)").dump() == "[40]");

    page.press("ArrowRight");
    CHECK(page.evaluate("places()") == "1,1");
    for (const auto& [player, after] :
         {std::pair{".player iframe", "2,1"}, std::pair{".player + .player iframe", "2,2"}}) {
        page.evaluate(fmt::format("document.querySelector('{}').scrollIntoView()", player));
        page.click(player, 0.2);
        page.press("ArrowRight");
        CHECK(page.eventually(fmt::format("places() === '{}'", after)));
    }

    page.evaluate("scrollTo(0, 0)");
    page.click(".elsewhere");
    CHECK(page.printed_pages(8.5, 11) >= 8);
    CHECK(page.evaluate("places()") == "2,2");
    page.click("article a");
    CHECK(page.eventually("document.querySelector(':target')?.textContent.trim() === 'Ü b'"));
    CHECK(page.eventually("inner(2)?.getElementById('title')?.textContent === 'Gate'"));

    check_whole_on_paper(page);
    CHECK(page.evaluate("paper.shownTexts('#title')") == Browser::Json{"Fade", "Shield", "Gate"});
    CHECK(page.evaluate("paper.shown('iframe').length") == 0);
    CHECK(page.evaluate("'ran' in window") == false);
    CHECK(page.complaints().empty());
    for (const std::string& address : page.requests())
        CHECK((address.contains("/h.html") || address.starts_with("data:")));
}

} // namespace tracecmp::testing::handout_test
