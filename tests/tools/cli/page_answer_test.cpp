// `tracecmp --for-page`: what a job gives the server's page.
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::testing::page_answer_test {
namespace {

using Json = nlohmann::ordered_json;

struct Answer {
    int status = 0;
    Json json;

    [[nodiscard]] std::string text() const { return json.at("text"); }
    [[nodiscard]] std::string conclusion() const { return json.at("conclusion"); }
    [[nodiscard]] bool has_player() const { return !json.at("player").is_null(); }
    [[nodiscard]] Json effect() const {
        return trace::parse_json(json.at("player").get<std::string>()).at("effects").at(0);
    }
    /// "a.cpp:3:5 error"
    [[nodiscard]] Words places() const {
        return mapped(json.at("errors"), [](const Json& it) {
            return fmt::format("{}:{}:{} {}", it.value("path", ""), it.value("line", -1),
                               it.value("column", -1), it.value("severity", ""));
        });
    }
};

/// Every answer is one object with nothing beside it, and names no folder of this machine.
Answer ask(const Folder& folder, Words words) {
    words.insert(words.begin(), "--for-page");
    const Ran ran = folder.tracecmp(words);
    INFO(ran.out.substr(0, 2000));
    CHECK(ran.err.empty());
    CHECK_FALSE(ran.out.contains((folder / "").native()));
    CHECK_FALSE(ran.out.contains(process::cache_root().native()));
    CHECK_FALSE(ran.out.contains("\\u001b"));
    return {ran.status, ran.json()};
}

constexpr std::string_view door = R"(using System.Collections;
using UnityEngine;
public class Door : MonoBehaviour {
    IEnumerator Start() {
        int unused = 3;
        transform.position += Vector3.up;
        yield return null;
    }
}
)";

std::string door_with(std::string_view statement) {
    std::string text{door};
    replace_all(text, "transform.position += Vector3.up;", statement);
    return text;
}

TEST_CASE("The page gets a player, or else the command's own text", "[page][elsewhere]") {
    const Folder folder;
    const Answer played = ask(folder, {"TimeWarp", "--color", "always"});
    CHECK(played.status == 0);
    CHECK(played.conclusion() == "equivalent");
    CHECK(ask(folder, {"TimeWarp", "--variants", "lowered"}).conclusion() == "ran");
    CHECK(ask(folder, {"Misfire", "--variants", "lowered"}).conclusion() == "abandoned");
    CHECK(ask(folder, {"Fade", "Counter", "--summary"}).conclusion() == "diverged");
    CHECK(ask(folder, {"list"}).conclusion() == "printed");
    CHECK(played.text().empty());
    CHECK(played.effect().at("verdict") == "EQUIVALENT");
    CHECK_FALSE(played.effect().contains("slides"));

    const Answer over = ask(folder, {"Heartbeat", "--max-allocations", "0"});
    CHECK(over.status == 1);
    CHECK(over.conclusion() == "over_budget");
    CHECK(over.has_player());
    CHECK_THAT(over.text(), ContainsSubstring("OVER BUDGET"));

    for (const Words& words : {Words{"TimeWarp", "--summary"}, Words{"show", "TimeWarp"},
                               Words{"list"}, Words{"Heartbeat", "--frames", "10001"}}) {
        CAPTURE(words);
        const Answer plain = ask(folder, words);
        CHECK_FALSE(plain.has_player());
        CHECK(plain.text() == folder.tracecmp(words).out);
    }

    for (const Words& words : {Words{"--nope"}, Words{}, Words{"TimeWarp", "--watch"}}) {
        CAPTURE(words);
        const Answer refused = ask(folder, words);
        CHECK(refused.status == 2);
        CHECK(refused.json.at("notices").size() == 1);
    }
    CHECK_FALSE(folder.tracecmp({"--help"}).out.contains("for-page"));
}

TEST_CASE("The page gets each error and warning of C++ at its line", "[page][elsewhere]") {
    const Folder folder;
    folder.write("sub/own.hpp", "#include <initializer_list>\nint broken() { return nope; }\n");
    folder.write("sub/errors.cpp", R"(#include "own.hpp"
#include <utility>
int silent() {}
int main() {
    int a = b;
    int   c = d;
    const int fixed = 1;
    std::exchange(fixed, 2);
}
)");
    INFO("an error in a library's header is put where it was asked for, and no column is a guess");
    CHECK(ask(folder, {"sub/errors.cpp"}).places() ==
          Words{"sub/own.hpp:2:0 error", "sub/errors.cpp:5:13 error", "sub/errors.cpp:6:0 error",
                "sub/errors.cpp:8:18 error", "sub/errors.cpp:3:15 warning"});

    folder.write("link.cpp", "int f();\nint g();\nint main() {\n    f();\n    return g();\n}\n");
    CHECK(ask(folder, {"link.cpp"}).places() == Words{"link.cpp:4:0 error", "link.cpp:5:0 error"});

    folder.write("warns.cpp", "#include <cstdio>\nint main() { std::printf(\"hello\\n\", 3); }\n");
    const Answer warned = ask(folder, {"warns.cpp"});
    CHECK(warned.status == 0);
    CHECK(warned.places() == Words{"warns.cpp:2:26 warning"});
    INFO("a program without a coroutine still shows what it has printed");
    CHECK(warned.effect().at("variants").at(0).at("story").at(0).at("text") == "hello");

    needs_clang();
    CHECK(ask(folder, {"sub/errors.cpp", "--compiler", "clang"}).places() ==
          Words{"sub/own.hpp:2:0 error", "sub/errors.cpp:5:13 error", "sub/errors.cpp:6:0 error",
                "sub/errors.cpp:8:10 error"});
}

TEST_CASE("The page is told what came of a program", "[page][elsewhere]") {
    const Folder folder;
    folder.write("no_main.cpp", "int answer() { return 42; }\n");
    const Answer unrun = ask(folder, {"no_main.cpp"});
    CHECK(unrun.conclusion() == "not_run");
    CHECK_THAT(unrun.json.at("notices").dump(), ContainsSubstring("it has no main"));

    folder.write("three.cpp", "int main() { return 3; }\n");
    const Answer optimised = ask(folder, {"three.cpp", "--opt", "2"});
    CHECK(optimised.conclusion() == "bad_exit_status");
    INFO("a build without hooks leaves the player nothing but its output");
    CHECK(optimised.text() == folder.tracecmp({"three.cpp", "--opt", "2"}).out);
    CHECK(optimised.json.at("text_first") == true);

    folder.write("dangling.cpp", read_file(source_dir() / "docs/workshop/examples/dangling.cpp"));
    const Answer dangling = ask(folder, {"dangling.cpp"});
    CHECK(dangling.conclusion() == "mistake");
    CHECK(dangling.json.at("text_first") == false);
}

TEST_CASE("The page gets Roslyn's errors, and a port's refusals", "[page][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("a/Door.cs", door_with(R"(int x = "a"; yield return nope;)"));
    CHECK(ask(folder, {"a/Door.cs", "--runtime", "unity"}).places() ==
          Words{"a/Door.cs:6:17 error", "a/Door.cs:6:35 error", "a/Door.cs:5:13 warning"});

    folder.write("b/Program.cs", "int x = y;\nSystem.Console.Nope(x);\n");
    const Answer broken = ask(folder, {"b/Program.cs"});
    CHECK(broken.places() == Words{"b/Program.cs:1:9 error", "b/Program.cs:2:16 error"});
    CHECK(broken.conclusion() == "does_not_compile");

    folder.write("d/Door.cs", door_with("throw new System.Exception();"));
    CHECK(ask(folder, {"d/Door.cs"}).conclusion() == "threw");

    folder.write("c/Door.cs", door_with("lock (this) {}"));
    const Answer refused = ask(folder, {"port", "c/Door.cs", "-o", "ported"});
    CHECK(refused.status == 2);
    CHECK(refused.places() == Words{"c/Door.cs:6:0 error"});
    CHECK(refused.conclusion() == "not_ported");
}

TEST_CASE("The page gets a port's findings, its files and its player", "[page][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("a/Door.cs", door);
    const Answer ported = ask(folder, {"port", "a/Door.cs", "-o", "ported"});
    CHECK(ported.status == 0);
    CHECK(ported.conclusion() == "ported_and_checked");
    CHECK_THAT(ported.text(), ContainsSubstring("MIRRORED") && !ContainsSubstring("--watch"));
    CHECK(ported.places() == Words{"a/Door.cs:5:13 warning"});
    CHECK(ported.json.at("files").size() == 3);
    CHECK(ported.json.at("files").at("ported/door_awaitable.cpp") ==
          read_file(folder / "ported/door_awaitable.cpp"));
    const Json source = ported.effect().at("variants").at(3).at("source");
    const auto line = source.at("points").at(0).get<std::size_t>();
    CHECK(source.at("translatedFrom").at(line - 1).dump() == R"(["a/Door.cs",7])");
}

TEST_CASE("The page gets all of a lowering, with a run or without", "[page][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("a/Door.cs", door);
    const Answer run = ask(folder, {"lower", "a/Door.cs"});
    CHECK(run.text().empty());
    CHECK(run.conclusion() == "lowered_and_checked");
    const Json machine = run.effect().at("generated").at(0).at("machines").at(0);
    CHECK(machine.at("path") == "a/Door.cs");
    CHECK(machine.at("standing") == "checked");
    CHECK(run.effect().at("verdict") == "CHECKED");
    CHECK(run.effect().at("reason").get<std::string>().starts_with("against Roslyn"));
    CHECK(ask(folder, {"lower", "a/Door.cs", "--passes"}).text() ==
          folder.tracecmp({"lower", "a/Door.cs", "--passes"}).out);

    needs_clang();
    folder.write("b/count.hpp", R"(#include <coroutine>
struct Count { struct promise_type {
    Count get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
}; };
Count count() { co_await std::suspend_never{}; }
)");
    folder.write("b/no_main.cpp", R"(#include "count.hpp"
Count odd(int n) {
    n = ({ co_await std::suspend_never{}; 1; });
}
)");
    const Answer unrun = ask(folder, {"lower", "b/no_main.cpp"});
    CHECK(unrun.status == 2);
    CHECK(unrun.conclusion() == "partly_lowered");
    CHECK(unrun.places() == Words{"b/no_main.cpp:3:0 error"});
    CHECK_THAT(unrun.text(), ContainsSubstring("UNCHECKED") && ContainsSubstring("NOT LOWERED"));
    CHECK(unrun.effect().at("verdict") == "NOT LOWERED");
    CHECK_THAT(unrun.effect().at("reason").get<std::string>(),
               ContainsSubstring("`odd`, of 2 in all"));
    CHECK(unrun.effect().at("findings").at(0).at("label") == "NOT TRACED");
    CHECK(unrun.effect().at("generated").at(0).at("machines").at(0).at("path") == "b/count.hpp");
}

TEST_CASE("The page gets a check's feedback, and nothing of the solution", "[page][elsewhere]") {
    const Folder folder;
    const std::filesystem::path course = source_dir() / "docs/workshop";
    const auto check = [&](const std::string& text) {
        folder.write("lower_counter.cpp", text);
        return ask(folder, {"workshop", "check", "lower_counter.cpp", "--course", course});
    };
    const std::string starter = read_file(course / "exercises/lower_counter.cpp");
    const Answer wrong = check(starter);
    CHECK(wrong.status == 1);
    CHECK(wrong.conclusion() == "not_yet");
    CHECK(wrong.json.at("outcome").at("state") == "not yet");
    CHECK_THAT(wrong.text(),
               ContainsSubstring("NOT YET") && !ContainsSubstring("tracecmp workshop"));
    CHECK(wrong.effect().at("verdict") == "NOT YET");
    const Json runs = wrong.effect().at("variants");
    CHECK(runs.at(0).at("source").at("lines").empty());
    CHECK(runs.at(1).at("source").at("path") == "lower_counter.cpp");

    const Answer broken = check("#include \"absent.hpp\"\n" + starter);
    CHECK(broken.places() == Words{"lower_counter.cpp:1:10 error"});
    CHECK_THAT(broken.text(), ContainsSubstring("does not compile") && !ContainsSubstring("-I"));
    CHECK_FALSE(broken.has_player());
    CHECK(broken.conclusion() == "does_not_compile");

    const Answer solved = check(read_file(course / "solutions/lower_counter.cpp"));
    CHECK(solved.status == 0);
    CHECK(solved.conclusion() == "solved");
    CHECK(solved.json.at("outcome").at("state") == "solved");
}

TEST_CASE("A check advises no flag, since a learner gives none", "[page][elsewhere]") {
    needs_csharp();
    const Answer wrong = ask(Folder{}, {"workshop", "check",
                                        source_dir() / "docs/workshop/exercises/zero_garbage.cs",
                                        "--course", "builtin"});
    CHECK_THAT(wrong.text(), ContainsSubstring("NOT YET") && !ContainsSubstring(" --"));
    CHECK_THAT(wrong.effect().at("variants").at(1).at("notices").dump(),
               ContainsSubstring("runs as written") && !ContainsSubstring(" --"));
}

} // namespace
} // namespace tracecmp::testing::page_answer_test
