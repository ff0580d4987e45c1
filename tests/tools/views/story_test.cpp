// A program's events in the table, the stepper and the report.
#include <random>

#include "tests/support/folder.hpp"
#include "tests/tools/views/html/page.hpp"
#include "tests/tools/views/stepper/pseudo_terminal.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/views/table.hpp"

namespace tracecmp::testing::story_test {
namespace {

std::string nested_tasks() { return source_dir() / "docs/workshop/examples/nested_tasks.cpp"; }

/// Each letter is an event, and the same letters are alike.
std::vector<views::Fold> folds_of(const std::string& letters) {
    std::vector<trace::Event> events;
    for (const char letter : letters)
        events.push_back({.kind = trace::EventKind::resume, .line = letter});
    std::vector<const trace::Event*> pointers(events.size());
    std::ranges::transform(events, pointers.begin(), [](const auto& event) { return &event; });
    return views::folds_in(pointers);
}

/// With the number of its laps in the place of each fold.
std::string folded(std::string letters) {
    const std::vector<views::Fold> folds = folds_of(letters);
    for (const views::Fold& fold : folds | std::views::reverse)
        letters.replace(fold.begin, fold.end - fold.begin, std::to_string(fold.laps));
    return letters;
}

std::string times(int count, const std::string& lap) {
    std::string letters;
    for (int i = 0; i < count; ++i) letters += lap;
    return letters;
}

} // namespace

TEST_CASE("A long loop keeps its first two laps and its last", "[story]") {
    CHECK(folded("x" + times(5, "ab") + "y") == "xabababababy");
    CHECK(folded("x" + times(6, "ab") + "y") == "xabab3aby");
    CHECK(folded(times(9, "aab")) == "aabaab6aab");
    CHECK(folded(times(7, "o" + times(8, "i"))) == "oii5ioii5i4oii5i");
}

TEST_CASE("A fold leaves out only laps that repeat the one before", "[story]") {
    std::mt19937 random{14}; // NOLINT(*-msc32-c, *-msc51-cpp, *-random-generator-seed)
    std::size_t seen = 0;
    for (int round = 0; round < 200; ++round) {
        std::string letters;
        for (int piece = 0; piece < 6; ++piece) {
            std::string lap(1 + random() % 4, ' ');
            for (char& letter : lap) letter = static_cast<char>('a' + random() % 3);
            letters += times(static_cast<int>(random() % 12), lap);
        }
        CAPTURE(letters);
        std::size_t end_of_last = 0;
        for (const views::Fold& fold : folds_of(letters)) {
            REQUIRE((end_of_last <= fold.begin && fold.laps > 0));
            const std::size_t length = (fold.end - fold.begin) / fold.laps;
            REQUIRE(
                letters.substr(fold.begin, fold.end - fold.begin) ==
                times(static_cast<int>(fold.laps), letters.substr(fold.begin - length, length)));
            end_of_last = fold.end;
            ++seen;
        }
    }
    CHECK(seen > 200);
}

TEST_CASE("A long run with no loop is cut in the middle", "[story]") {
    std::mt19937 random{14}; // NOLINT(*-msc32-c, *-msc51-cpp, *-random-generator-seed)
    std::string letters(5000, ' ');
    for (char& letter : letters) letter = static_cast<char>('a' + random() % 26);
    CHECK(folded(letters) == letters.substr(0, 1500) + '0' + letters.substr(4700));
}

TEST_CASE("The stepper moves through a program event by event", "[story][stepper]") {
    tracecmp({nested_tasks()}); // It is compiled here, where nothing waits for a screen.
    PseudoTerminal terminal{{"step", nested_tasks()}};
    REQUIRE(terminal.shows("*parent #1 allocate"));
    CHECK_THAT(terminal.screen(),
               ContainsSubstring("turn 1/1 · event 1/") && !ContainsSubstring("get_return_object"));
    terminal.type("\x1b[C");
    CHECK(terminal.shows("*parent #1   get_return_object"));

    for (int event = 2; event < 14; ++event) terminal.type("\x1b[C");
    REQUIRE(terminal.shows("*parent #1   await_suspend: symmetric transfer to child #2"));
    CHECK_THAT(terminal.screen(),
               ContainsSubstring("awaits child #2") && ContainsSubstring("waits to be"));
    CHECK_THAT(terminal.screen(), Catch::Matchers::Matches(R"([\s\S]*▶ ?\d+ .*co_await[\s\S]*)"));

    INFO("the first event has only its own allocation");
    terminal.type("e\x1b[H");
    REQUIRE(terminal.shows("event 1/"));
    CHECK_THAT(terminal.screen(), ContainsSubstring("+1 1 ("));
    terminal.type("q");
    CHECK(terminal.status() == 0);
}

TEST_CASE("No depth and no long name breaks a word of a story", "[story]") {
    trace::Trace trace;
    trace.kind = trace::ProgramRun{};
    trace::Frame& frame = trace.frames.emplace_back();
    for (int depth = 0; depth < 12; ++depth) {
        frame.events.push_back({.kind = trace::EventKind::await_ready,
                                .id = depth + 1,
                                .coroutine = "make_a_rather_long_named_task",
                                .line = 120,
                                .file = "library/detail/sync_wait_task.hpp",
                                .depth = depth,
                                .owner = "an_awaiter_with_a_very_long_name"});
    }
    for (const std::size_t width : {40U, 60U, 80U, 100U}) {
        const std::string table = views::story_table(trace, {.width = width});
        CAPTURE(table);
        const auto has_whole_name = [](std::string_view line) {
            return line.contains("an_awaiter_with_a_very_long_name");
        };
        CHECK(std::ranges::count_if(lines_in(table), has_whole_name) == 12);
    }
}

TEST_CASE("The command show has a program's frames, and what GCC made of it",
          "[story][elsewhere]") {
    CHECK_THAT(tracecmp({"show", nested_tasks(), "--layout"}).out,
               ContainsSubstring("_Coro_promise") && ContainsSubstring("child"));
    const Ran ran = tracecmp({"show", nested_tasks(), "--gcc"});
    if (__GNUC__ < 15) {
        CHECK_THAT(ran.err, ContainsSubstring("needs GCC 15"));
    } else {
        CHECK_THAT(ran.out, ContainsSubstring("parent.actor") && ContainsSubstring("child.actor"));
    }
}

TEST_CASE_METHOD(Page, "The report plays a program", "[story][browser][elsewhere]") {
    SECTION("The report draws a program as a sequence diagram") {
        std::string text = read_file(nested_tasks());
        text.replace(text.find("no file"), 7, "<img src=x></script>");
        write_file(folder.path() / "a.cpp", text);
        report({folder.path() / "a.cpp"});

        CHECK(texts(".sequence .printed .what") == Words{"caught: <img src=x></script>"});
        CHECK(std::ranges::contains(texts(".sequence .what"),
                                    "await_suspend: symmetric transfer to child #2"));
        CHECK(texts(".sequence .life").size() == 3);
        INFO("each coroutine is called and destroyed, and there are three resumes");
        CHECK(texts(".sequence .arrow.call").size() == 7);
    }

    SECTION("The report moves through a program event by event") {
        const std::filesystem::path project = source_dir() / "docs/cmake";
        report({project / "app/main.cpp", project / "app/kettle.cpp",
                project / "vendor/relay/src/loop.cpp", "-I", project / "vendor/relay/include",
                "-DCUPS=1"});
        const auto lit = [&] { return texts(".story .now:not(.values) .what"); };
        CHECK(text("#clock") == "turn 1 of 2");
        CHECK(lit().size() == 1);
        CHECK_THAT(lit().at(0), ContainsSubstring("called by main"));
        CHECK_THAT(text(".ledger"), ContainsSubstring("frame 1 ("));
        CHECK_THAT(text(".line.fresh"), ContainsSubstring("make_tea() {"));
        press("ArrowRight");
        CHECK(lit() == Words{"get_return_object"});

        INFO("a click goes to a row's event, in whichever file that is");
        evaluate("[...document.querySelectorAll('.story li')].find((row) => "
                 "row.textContent.includes('transfer to sleep')).click()");
        CHECK(lit() == Words{"await_suspend: symmetric transfer to sleep #3"});
        CHECK(text(".listing .file") == "kettle.cpp");
        CHECK_THAT(text(".line.fresh"), ContainsSubstring("co_await relay::sleep(cups);"));
        CHECK(texts(".card .status") == Words{"awaits boil #2", "awaits sleep #3"});
        CHECK_THAT(text(".ledger"), ContainsSubstring("frame 3 ("));

        press("End");
        CHECK(lit() == Words{"free"});
        CHECK(eventually(
            "(row => row.bottom <= document.querySelector('.story').getBoundingClientRect().bottom)"
            "(document.querySelector('.story .now').getBoundingClientRect())"));
        press("Home");
        CHECK(text("#time").starts_with("event 1 of"));
    }

    SECTION("A C# program's allocations are shown, unless its trace has none") {
        const std::string program = source_dir() / "docs/programs/Fibonacci.cs";
        report({program});
        press("End");
        CHECK_THAT(text(".ledger"), ContainsSubstring("frame 48 B"));

        nlohmann::ordered_json document = tracecmp({program, "--format", "json"}).json();
        document["variants"][0]["allocations"] = nullptr;
        for (auto& frame : document["variants"][0]["frames"]) frame.erase("allocations");
        const Folder saved;
        saved.write("old.json", document.dump());
        report({saved / "old.json"});
        CHECK(text(".ledger") == "allocations are not counted");
        check_quiet();

        PseudoTerminal terminal{{"step", saved / "old.json"}};
        REQUIRE(terminal.shows("event 1/"));
        terminal.type("e");
        CHECK(terminal.shows("not counted"));
        terminal.type("a");
        CHECK(terminal.shows("This program's allocations were not counted."));
        terminal.type("q");
        CHECK(terminal.status() == 0);
    }
    check_quiet();
}

} // namespace tracecmp::testing::story_test
