// The page of a user's own files: scripts, ports and programs, when they differ, crash or are
// large.
#include "tests/tools/views/html/page.hpp"

namespace tracecmp::testing::report_files_test {
namespace {

constexpr std::string_view several_iterators = R"cs(using System.Collections;
using System.Collections.Generic;
using UnityEngine;

public class Several : MonoBehaviour
{
    IEnumerator Start()
    {
        Vector3 home = transform.position;
        yield return StartCoroutine(Rise(2));
        foreach (int n in Numbers())
        {
            Debug.Log("`" + n + "`");
            yield return null;
        }
        transform.position = home;
    }

    IEnumerator Rise(int frames)
    {
        for (int i = 0; i < frames; i++)
        {
            transform.position += Vector3.up;
            yield return null;
        }
    }

    IEnumerable<int> Numbers()
    {
        yield return 1;
    }
}
)cs";

/// It has more coroutines, steps, objects and lines of log than the page shows at one time.
constexpr std::string_view crowd = R"cs(using System.Collections;
using UnityEngine;

public class Crowd : MonoBehaviour
{
    void Start()
    {
        for (int i = 0; i < 70; i++) new GameObject("o" + i).transform.position = Vector3.right * i;
        for (int i = 0; i < 51; i++) StartCoroutine(Work());
        for (int i = 1; i <= 150; i++) Debug.Log("line " + i);
    }

    IEnumerator Work()
    {
        while (true) yield return new WaitForSeconds(10);
    }
}
)cs";

constexpr std::string_view boom = R"cpp(#include "tools/entry/entry.hpp"
using namespace tracecmp::awaitable;

Task boom(Behaviour& self) {
    for (int i = 0; i < 2; ++i) {
        self.transform.position.x += 1.0f;
        co_await next_frame();
    }
    std::abort();
}
TRACECMP_EFFECT(boom)
)cpp";

} // namespace

TEST_CASE_METHOD(Page, "The page shows a user's files", "[report][browser]") {
    const auto click_on = [&](const std::string& selector, const std::string& label) {
        evaluate("document.querySelector('#wanted')?.removeAttribute('id');"
                 "[...document.querySelectorAll('" +
                 selector +
                 "')].find("
                 "(it) => it.textContent === '" +
                 label + "').id = 'wanted'");
        click("#wanted");
    };

    SECTION("A script with several iterators") {
        needs_csharp();
        write_file(folder.path() / "Several.cs", several_iterators);
        resize(1280, 800);
        report({folder.path() / "Several.cs"}, "#frame=2");
        const auto chosen = [&] { return texts(".generated [aria-pressed=true]"); };
        CHECK(chosen() == Words{"Rise", "follow the run", "states"});
        press("ArrowRight");
        CHECK(chosen() == Words{"Start", "follow the run", "states"});
        CHECK(text(".log .fresh") == "3`1`");

        INFO("the reasons come before the check, and are in view");
        CHECK(texts(".reasons > p code") == Words{"this", "home", "n"});
        CHECK(inspect("inView('.reasons > p', '.reasons')") == true);
        CHECK(text(".reasons > :last-child").starts_with("CHECKED"));
        check_looks();

        INFO("a hint gives the number that stands beside its line");
        CHECK(text(".generated .here .number-of-line") == "14");
        evaluate("document.querySelector('.generated .listing').scrollTop = 0");
        CHECK(eventually("document.querySelector('.generated .hints .paused') !== null"));
        CHECK(text(".generated .hints .paused") == "▼ paused at line 14");

        INFO("the address has what was picked");
        click_on(".machines button", "Numbers");
        click_on(".passes button", "hoist");
        CHECK(eventually("location.hash.endsWith('&frame=3&machine=Numbers&pass=hoist')"));
        reload();
        CHECK(chosen() == Words{"Numbers", "hoist"});
        click(".follow");
        CHECK(chosen() == Words{"Start", "follow the run", "hoist"});

        INFO("Space plays after a click on a pass, and presses one that Tab has reached");
        open(file, "#pass=none");
        CHECK(text("#notice") == "The lowering of Several.cs has no pass “none”.");
        click(".passes button");
        press(" ");
        CHECK(eventually("player.frame > 1"));
        evaluate("player.pause(); document.querySelector('.passes button').focus()");
        press("Tab");
        press(" ");
        CHECK(texts(".passes :focus[aria-pressed=true]") == Words{"desugar"});
    }

    SECTION("A divergence leads to the lines that can have run in its step") {
        needs_csharp();
        const std::filesystem::path porting = source_dir() / "docs/porting";
        report({porting / "CameraShake.cs", porting / "attempt.cpp", "--set", "duration=0.05",
                "--set", "magnitude=0.2"},
               "#hide=attempt.cpp", 1);
        CHECK(texts(".side a") == Words{"Shake #1, lines 10–16", "Shake #1, lines 9–14"});
        CHECK(texts(".shaded").empty());

        resize(390, 664);
        click(".side:last-child a");
        CHECK(text("#frame") == "2");
        CHECK(texts(".bad .shaded .number-of-line") == Words{"9", "10", "11", "12", "13", "14"});
        CHECK(inspect("inView('.bad .shaded', '.listing')") == true);
        CHECK(evaluate(
                  "(({top, bottom}) => top >= 0 && bottom <= timeline.getBoundingClientRect().top)"
                  "(document.querySelector('.bad .listing').getBoundingClientRect())") == true);
        check_looks();
        press("ArrowRight");
        CHECK(texts(".shaded").empty());
    }

    SECTION("A program's mistake stands out, and its divergence leads to where it printed") {
        const std::filesystem::path examples = source_dir() / "docs/workshop/examples";
        report({examples / "dangling.cpp", examples / "nested_tasks.cpp"}, {}, 1);
        CHECK(text(".reason").starts_with("Mistake: "));
        CHECK(text(".reason code") == "word");
        click(".side:last-child a");
        CHECK(texts(".story .now.printed .what").back() == "caught: no file");
        check_looks();
    }

    SECTION("A run that crashed is played as far as it came") {
        write_file(folder.path() / "boom.cpp", boom);
        report({folder.path() / "boom.cpp"}, {}, 2);
        CHECK(text("#verdict .badge") == "FAILED");
        CHECK_THAT(text(".headline"),
                   ContainsSubstring("in frame 3") && ContainsSubstring("boom.cpp:9"));
        CHECK(text(".outcome").empty());
        CHECK(after("End") == "boom.cpp 2");
        CHECK(text(".lane.bad .outcome") == "crashed");
        CHECK(text(".caption") == "x=2");
        check_looks();
    }

    SECTION("A run at the report's limits says what it leaves out") {
        needs_csharp();
        write_file(folder.path() / "Crowd.cs", crowd);
        resize(1280, 800);
        report({folder.path() / "Crowd.cs", "--frames", "10000"});
        CHECK(texts(".step").size() == 40);
        CHECK(text("#step-rows .empty") == "11 earlier");
        CHECK(inspect("inView('.step[aria-current=true]', '#step-rows')") == true);
        CHECK(texts(".card").size() == 8);
        CHECK(text(".cards .empty") == "And 43 more.");
        CHECK(texts(".stage .cube").size() == 1 + 64);
        CHECK(text(".caption").starts_with("(not all objects are drawn)\n"));
        CHECK(evaluate("document.documentElement.scrollHeight") == 800);

        CHECK(after("End") == "Crowd.cs 10,000");
        CHECK(texts(".log li").size() == 100);
        CHECK(texts(".log li").back().ends_with("line 150"));
        CHECK(evaluate("document.querySelector('.coroutines').style.getPropertyValue('--rows')") ==
              "4");
        CHECK(texts(".coroutines span").size() <= 2400);
        resize(360, 640);
        press("0");
        check_looks();
    }
    check_quiet();
}

} // namespace tracecmp::testing::report_files_test
