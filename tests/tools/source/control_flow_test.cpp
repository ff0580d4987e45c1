// Which lines can have run in a step. In each text, `//*` marks those that are expected.
#include "tools/source/control_flow.hpp"

#include <array>
#include <map>
#include <random>

#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"
#include "tools/catalog/catalog.hpp"

namespace tracecmp::testing::control_flow_test {
namespace {

using source::StepEnds;
using trace::Style;

void check_way(Style style, const std::string& text, const StepEnds& step,
               const std::set<int>& sure_awaits = {}) {
    const trace::Identity run{.style = style, .source = {.text = text}};
    std::vector<int> marked;
    for (int line = 1; line <= std::ranges::count(text, '\n') + 1; ++line) {
        if (run.source.line(line).ends_with("//*")) marked.push_back(line);
    }
    INFO(text);
    CHECK(source::lines_between(run, step, sure_awaits) == marked);
}

/// `steps` are a variant's, in order. Each must have a way that holds the line where it suspended.
void check_steps(const trace::Identity& run, const std::vector<nlohmann::ordered_json>& steps) {
    std::map<int, StepEnds> next_of;
    for (const auto& step : steps) {
        StepEnds& ends = next_of[step.at("id")];
        const bool suspends = step.at("result") == "suspended";
        if (suspends) {
            ends.to = step.at("line");
            CAPTURE(run.source.path, ends.from, ends.to);
            CHECK(std::ranges::contains(source::lines_between(run, ends), ends.to));
            ends = {.from = ends.to,
                    .state = run.style == Style::lowered ? step.at("state").get<int>() : 0};
        } else if (ends.from != 0 && step.at("result") == "finished") {
            ends.stop = StepEnds::Stop::returned;
            CAPTURE(run.source.path, ends.from);
            CHECK_FALSE(source::lines_between(run, ends).empty());
        }
    }
}

} // namespace

TEST_CASE("The way between two yields follows loops, branches and jumps", "[source]") {
    check_way(Style::csharp, R"(IEnumerator Run() {
        Begin();
        while (a) {                     //*
            if (b) {                    //*
                Quit();
                yield break;
            } else if (c) continue;     //*
            if (d) {                    //*
                Other();
                yield return 1;
            }
            Each(() => { return; });    //*
            yield return null;          //*
        }                               //*
        End();
    })",
              {.from = 13, .to = 13});

    check_way(Style::csharp, R"(class C { IEnumerator Run() {
        do {
            yield return null;          //*
            switch (k) {                //*
            case 1: Again(); continue;  //*
            case 2:
                yield return null;
                break;
            default: goto last;         //*
            }
        } while (a);                    //*
        last: try {                     //*
            if (b) yield break;         //*
        } finally {                     //*
            Clean();                    //*
        }                               //*
    } }                                 //*
    )",
              {.from = 3, .stop = StepEnds::Stop::returned});

    INFO("a first step begins at the top of its own function");
    check_way(Style::generator, R"(Gen other() { co_yield 1; }
    Gen run(int n) {                    //*
        std::array a{1, 2};             //*
        // A comment.                   //*
        co_yield 1;                     //*
        co_yield 2;
    })",
              {.to = 5});
    check_way(Style::awaitable, R"(Task other() { co_return; }
    Task time_warp() {                  //*
        if (a) co_return;               //*
        co_await next_frame();
    }
    )",
              {.coroutine = "TimeWarp", .stop = StepEnds::Stop::returned}, {4});

    INFO("a step that threw may have come as far as the next yield");
    check_way(Style::generator, R"(Gen run() {
        co_yield 1;                     //*
        risk();                         //*
        co_yield risk();                //*
        never();
    })",
              {.from = 2, .stop = StepEnds::Stop::unknown});
}

TEST_CASE("A way passes an await, unless that is sure to suspend", "[source]") {
    check_way(Style::awaitable, R"(Task run() {
        for (;;) {                      //*
            if (a) {                    //*
                co_await maybe_ready(); //*
                ++x;                    //*
            }                           //*
            if (b) {                    //*
                co_await next_frame();
                ++y;
            }
            co_await next_frame();      //*
        }                               //*
    })",
              {.from = 11, .to = 11}, {8, 11});
}

TEST_CASE("A state machine's way goes through the case of its state", "[source]") {
    check_way(Style::lowered, R"(struct M { int state = 0;
    bool MoveNext() {                   //*
        switch (state) {                //*
        case 0: i = 0; break;
        case 1: ++i; break;             //*
        default: return false;
        }
        if (i < 3) {                    //*
            state = 1;                  //*
            return true;
        }
        return false;
    } };)",
              {.from = 9, .state = 1, .to = 9});
}

TEST_CASE("Every step that the catalog's effects take has a way through their text", "[source]") {
    for (const catalog::Effect& effect : catalog::effects()) {
        const auto document = tracecmp({effect.name, "--frames", "12", "--format", "json"}).json();
        for (const auto& variant : document.at("variants")) {
            std::vector<nlohmann::ordered_json> steps;
            for (const auto& frame : variant.at("frames"))
                steps.insert(steps.end(), frame.at("steps").begin(), frame.at("steps").end());
            REQUIRE_FALSE(steps.empty());
            check_steps(catalog::identity(effect, variant.at("name").get<std::string>()), steps);
        }
    }
}

TEST_CASE("No line is claimed where the text shows no way", "[source]") {
    const std::string text = "Gen a() {\nco_yield 1;\nco_yield 2;\n}\nGen b() {\nco_yield 3;\n}";
    check_way(Style::generator, text, {.from = 3, .to = 2});
    check_way(Style::generator, text, {.from = 3, .to = 6});
    check_way(Style::generator, text, {.from = 99, .to = 2});
    check_way(Style::generator, "Gen a() " + std::string(100'000, '{') + "co_yield 1;", {.to = 1});
}

TEST_CASE("Any text gives lines that are in it, in order", "[source]") {
    constexpr std::array words{"{",       "}",
                               "(",       ")",
                               ";",       ":",
                               "\n",      "\n",
                               "if",      "else",
                               "for",     "do",
                               "try",     "catch",
                               "finally", "switch",
                               "case",    "goto",
                               "x",       "break",
                               "await",   "yield return",
                               "using",   "state = 1;"};
    std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed): the same texts in every run.
    for (int round = 0; round < 500; ++round) {
        trace::Identity run{.style = round % 2 == 0 ? Style::csharp : Style::lowered,
                            .source = {.text = "f() {\n"}};
        for (int i = 0; i < 40; ++i) (run.source.text += words.at(random() % words.size())) += ' ';
        CAPTURE(run.source.text);
        const std::vector lines =
            source::lines_between(run, {.coroutine = "f", .stop = StepEnds::Stop::unknown});
        REQUIRE(std::ranges::is_sorted(lines));
        if (!lines.empty()) REQUIRE(lines.back() <= std::ranges::count(run.source.text, '\n') + 1);
    }
}

} // namespace tracecmp::testing::control_flow_test
