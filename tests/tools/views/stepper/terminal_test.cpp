// The real program, on a real pseudo-terminal.
#include <csignal>

#include <catch2/generators/catch_generators.hpp>

#include "tests/support/program.hpp"
#include "tests/tools/views/stepper/pseudo_terminal.hpp"

namespace tracecmp::testing::terminal_test {

TEST_CASE("The stepper fills 80 by 24, and q gives the terminal back", "[stepper]") {
    PseudoTerminal terminal{{"step", "TimeWarp"}};
    REQUIRE(terminal.shows("q quit"));
    CHECK_THAT(terminal.row(0), ContainsSubstring("frame 1/10"));
    CHECK(terminal.row(0).ends_with(" EQUIVALENT "));
    CHECK_THAT(terminal.row(23), ContainsSubstring("q quit"));
    for (const char* part : {"state = 1;", "co_yield next_frame();", "co_await next_frame();",
                             "<>1__state", "Stage", "Waiting for", "Allocated so far"}) {
        CHECK_THAT(terminal.screen(), ContainsSubstring(part));
    }
    CHECK_FALSE(terminal.is_as_found());

    terminal.type("q");
    CHECK(terminal.status() == 0);
    CHECK(terminal.is_as_found());
}

TEST_CASE("The keys of a real terminal move the stepper", "[stepper]") {
    PseudoTerminal terminal{{"step", "Typewriter"}};
    REQUIRE(terminal.shows("frame 1/19"));
    const std::vector<std::pair<std::string, std::string>> keys{
        {"\x1b[C", "frame 2/19"},  {"\x1b[B", "frame 3/19"},    {"\x1b[6~", "frame 13/19"},
        {"\x1b[D", "frame 12/19"}, {"\x1b[5~", "frame 2/19"},   {"\x1b[F", "frame 19/19"},
        {"\x1b[A", "frame 18/19"}, {"\x1b[H", "frame 1/19"},    {"\x1b[4~", "frame 19/19"},
        {"\x1b[1~", "frame 1/19"}, {"g78\x7f\r", "frame 7/19"}, {"g", "Go to frame"},
        {"\x1b", "←→ step"},       {"?", "Show or hide"},       {"x", "Allocated so far"},
        {"++++ ", "frame 19/19"}};
    for (const auto& [key, result] : keys) {
        CAPTURE(key, result);
        terminal.type(key);
        REQUIRE(terminal.shows(result));
    }
}

TEST_CASE("A function key that the stepper does not know is not taken for Esc", "[stepper]") {
    const std::string unknown = GENERATE("\x1bOP", "\x1b[15~", "\x1b[1;5C");
    CAPTURE(unknown);
    PseudoTerminal terminal{{"step", "Typewriter"}};
    REQUIRE(terminal.shows("q quit"));
    terminal.type("g1" + unknown + "2\r");
    CHECK(terminal.shows("frame 12/19"));
}

TEST_CASE("The stepper follows a resize", "[stepper]") {
    PseudoTerminal terminal{{"step", "TimeWarp"}};
    REQUIRE(terminal.shows("q quit"));
    CHECK_THAT(terminal.screen(), !ContainsSubstring("yield return"));

    terminal.resize(160, 45);
    REQUIRE(terminal.eventually([&] { return terminal.row(44).ends_with("q quit "); }));
    CHECK_THAT(terminal.screen(), ContainsSubstring("yield return null;"));

    terminal.resize(30, 8);
    REQUIRE(terminal.shows("The stepper needs 40 columns"));
    terminal.resize(80, 24);
    CHECK(terminal.eventually([&] { return terminal.row(23).ends_with("q quit "); }));
}

TEST_CASE("A signal ends the stepper as it would any program, with the terminal restored",
          "[stepper]") {
    const int signal = GENERATE(SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGABRT, SIGSEGV);
    CAPTURE(signal);
    PseudoTerminal terminal{{"step", "Fade"}};
    REQUIRE(terminal.shows("q quit"));
    terminal.send_signal(signal);
    CHECK(terminal.status() == 128 + signal);
    CHECK(terminal.is_as_found());
}

TEST_CASE("Ctrl-C interrupts the stepper, also after Ctrl-Z", "[stepper]") {
    PseudoTerminal terminal{{"step", "Fade"}};
    REQUIRE(terminal.shows("q quit"));
    // With no shell above it the program is not stopped, so it leaves the screen and comes back.
    terminal.type("\x1a");
    REQUIRE(terminal.eventually([&] {
        const std::size_t left = terminal.output().find("\x1b[?1049l");
        return terminal.output().find("quit", left) != std::string::npos;
    }));
    terminal.type("\x03");
    CHECK(terminal.status() == 128 + SIGINT);
    CHECK(terminal.is_as_found());
}

TEST_CASE("The stepper ends when its terminal is closed", "[stepper]") {
    PseudoTerminal terminal{{"step", "Fade"}};
    REQUIRE(terminal.shows("q quit"));
    terminal.hang_up();
    CHECK(terminal.status().has_value());
}

TEST_CASE("The stepper goes to a divergence, and its status is the comparison's", "[stepper]") {
    PseudoTerminal terminal{{"step", "Shield", "--stop-at", "2"}};
    REQUIRE(terminal.shows("DIVERGED"));
    terminal.type("d");
    CHECK(terminal.shows("× log[0]"));
    terminal.type("q");
    CHECK(terminal.status() == 1);
}

TEST_CASE("An effect's control characters never reach the terminal from the stepper", "[stepper]") {
    PseudoTerminal terminal{{"step", "Typewriter", "--set", "message=\x1b]0;x\a\u009b"}};
    REQUIRE(terminal.shows("q quit"));
    terminal.type("\x1b[F");
    REQUIRE(terminal.shows(R"(\x1b]0;x\x07\u009b)"));
    terminal.type("v");
    REQUIRE(terminal.shows("Scenario"));
    for (const char* raw : {"\x1b]0", "\a", "\u009b"}) CHECK_FALSE(terminal.output().contains(raw));
}

TEST_CASE("The stepper uses no colour when told not to", "[stepper]") {
    const std::string when = GENERATE("always", "never");
    PseudoTerminal terminal{{"step", "Fade", "--color", when}};
    REQUIRE(terminal.shows("q quit"));
    CHECK(terminal.output().contains("\x1b[48;") == (when == "always"));
}

TEST_CASE("Without a terminal, step says so with status 2", "[stepper]") {
    const Ran ran = tracecmp({"step", "TimeWarp"});
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, ContainsSubstring("step needs a terminal"));

    PseudoTerminal dumb{{"step", "TimeWarp"}, "dumb"};
    CHECK(dumb.status() == 2);
    CHECK_THAT(dumb.output(), ContainsSubstring("TERM is dumb") && !ContainsSubstring("\x1b"));
}

TEST_CASE("step takes 10,000 frames and refuses one more", "[stepper]") {
    PseudoTerminal refused{{"step", "Heartbeat", "--frames", "10001"}};
    CHECK(refused.status() == 2);
    CHECK_THAT(refused.output(),
               ContainsSubstring("at most 10,000 frames") && !ContainsSubstring("\x1b"));

    PseudoTerminal taken{{"step", "Heartbeat", "--frames", "10000"}};
    REQUIRE(taken.shows("q quit"));
    taken.type("\x1b[F");
    CHECK(taken.shows("frame 10,000/10,000"));
}

} // namespace tracecmp::testing::terminal_test
