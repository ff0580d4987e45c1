// A program's events in the table, the stepper and the report.
#include <random>

#include "tests/tools/views/html/page.hpp"
#include "tests/tools/views/stepper/pseudo_terminal.hpp"
#include "tools/support/files.hpp"
#include "tools/views/story.hpp"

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

TEST_CASE("The stepper marks a program's events step by step", "[story][stepper]") {
    tracecmp({nested_tasks()}); // It is compiled here, where nothing waits for a screen.
    PseudoTerminal terminal{{"step", nested_tasks()}};
    REQUIRE(terminal.shows("*parent #1 allocate"));
    terminal.type("\x1b[C\x1b[C\x1b[C");
    CHECK(terminal.shows("*child #2  resume by symmetric transfer from parent #1"));
    terminal.type("q");
    CHECK(terminal.status() == 0);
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

TEST_CASE_METHOD(Page, "The report draws a program as a sequence diagram",
                 "[story][browser][elsewhere]") {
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
    check_quiet();
}

} // namespace tracecmp::testing::story_test
