// Programs beside each other, and one file in several builds.
#include "tests/support/watching.hpp"
#include "tests/tools/subjects/program/programs.hpp"
#include "tools/toolchain/diagnostics.hpp"

namespace tracecmp::testing::comparing_test {
namespace {

using Json = nlohmann::ordered_json;

std::string fibonacci() { return source_dir() / "docs/workshop/examples/fibonacci.cpp"; }

std::string printing(const std::string& text, int status = 0) {
    return fmt::format("#include <cstdio>\nint main() {{ std::puts(\"{}\"); return {}; }}\n", text,
                       status);
}

} // namespace

TEST_CASE("Programs are compared by what they print, and by their status",
          "[programs][elsewhere]") {
    const Folder folder;
    const auto difference_from = [&](const std::string& text) {
        folder.write("b.cpp", text);
        const Ran ran = folder.tracecmp({fibonacci(), "b.cpp", "--format", "json"});
        const Json found = ran.json()["divergence"];
        CHECK(ran.status == (found.is_null() ? 0 : 1));
        return found.is_null() ? "none" : found["field"].get<std::string>();
    };
    CHECK(difference_from(printing("1\\n2")) == "none");
    CHECK(difference_from(printing("1\\n3")) == "printed line 2");
    CHECK(difference_from(printing("1\\n2\\n3")) == "printed line 3");
    CHECK(difference_from(printing("1\\n2", 1)) == "exit status");

    INFO("the frame limit only cuts the story");
    const Ran cut = folder.tracecmp({fibonacci(), "b.cpp", "--frames", "1", "--format", "json"});
    CHECK(cut.json()["divergence"]["field"] == "exit status");
    CHECK(first_variant(cut)["frame_count"] == 1);
    CHECK(first_variant(cut)["later_output"] == Json::array({"2"}));
}

TEST_CASE("Programs are compared to their end, or as far as both ran", "[programs][elsewhere]") {
    const Folder folder;
    const auto write = [&](const std::string& name, std::string_view main) {
        folder.write(name, fmt::format(R"(#include <cstdio>
            #include <generator>
            std::generator<int> count(int last) {{ for (int i = 0; i != last; i++) co_yield i;
                if (last < 0) co_yield -1; }}
            int main() {{ long sum = 0; {} }})",
                                       main));
    };
    write("plus.cpp", R"(for (int i : count(1000)) sum += i; std::printf("%ld\n", sum);)");
    write("minus.cpp", R"(for (int i : count(1000)) sum -= i; std::printf("%ld\n", sum);)");
    const Json sums =
        folder.tracecmp({"plus.cpp", "minus.cpp", "--format", "json", "--summary"}).json();
    CHECK(sums["divergence"]["expected"] == "499500");
    CHECK(sums["divergence"]["actual"] == "-499500");
    CHECK(sums["not_reached"] ==
          Json::parse(R"([{"path": "plus.cpp", "line": 4}, {"path": "minus.cpp", "line": 4}])"));

    INFO("a lone program ends at the frame limit, so its trace has no line to compare");
    folder.write("cut.json", folder.tracecmp({"plus.cpp", "--format", "json"}).out);
    const Ran nothing = folder.tracecmp({"cut.json", "minus.cpp", "--summary"});
    CHECK(nothing.status == 2);
    CHECK_THAT(nothing.out, ContainsSubstring("NOT COMPARED"));

    // It never ends a line. Long ones count as many, so it soon comes to the limit on events.
    write("silent.cpp", R"(for (int i : count(-1)) std::printf("%100000d", i);)");
    const Ran endless = folder.tracecmp(
        {"silent.cpp", "plus.cpp", "--frames", "1", "--summary", "--format", "json"});
    CHECK(endless.status == 2);
    CHECK(endless.json()["equivalent"] == false);
    CHECK(endless.json()["divergence"].is_null());
}

TEST_CASE("A program that waits for a key has no exit status to compare", "[programs][elsewhere]") {
    needs_csharp();
    const Folder folder;
    folder.write("Key.cs", "class P { static int Main() { System.Console.WriteLine(1); "
                           "System.Console.ReadKey(); return 7; } }");
    folder.write("one.cpp", printing("1"));
    const Ran ran = folder.tracecmp({"Key.cs", "one.cpp", "--width", "200"});
    CHECK(ran.status == 0);
    CHECK_FALSE(ran.out.contains("the same exit status"));
    CHECK_THAT(
        ran.out,
        ContainsSubstring(
            "Not compared: what Key.cs would print after it was cut off, and its exit status."));
    CHECK(folder.tracecmp({"Key.cs", "one.cpp", "--strict", "--frames", "9"}).status == 2);
}

TEST_CASE("A program's saved trace tells the same story, and stands in for it", "[programs]") {
    const Folder folder;
    const Ran first = folder.tracecmp({fibonacci(), "--format", "json"});
    folder.write("saved.json", first.out);
    const Ran again = folder.tracecmp({"saved.json", "--format", "json"});
    CHECK(again.err.empty());
    CHECK(first_variant(again)["frames"] == first_variant(first)["frames"]);
    CHECK(folder.tracecmp({"saved.json", fibonacci(), "--strict"}).status == 0);

    folder.write("mixed.json", R"({"variants": [{"program": true, "frames": [{"log": ["1"]}]},
                                                {"frames": [{"log": ["1"]}]}]})");
    check_refused(folder.tracecmp({"mixed.json"}), R"(must have "program": true, or none)");
}

TEST_CASE("What does not apply to a program is refused", "[programs]") {
    check_refused(tracecmp({"Fade", fibonacci()}), "is a program and Fade is an effect");
    check_refused(tracecmp({fibonacci(), "--dt", "0.1"}), "--dt applies to an effect");
    check_refused(tracecmp({fibonacci(), "--ignore", "unreached,log"}), "--ignore log applies to");
    check_refused(tracecmp({fibonacci(), "--set", "n=1"}), "--set does not apply to a program");
    check_refused(tracecmp({fibonacci(), "--opt", "2", "--protocol"}), "never optimised");
    check_refused(tracecmp({fibonacci(), "--opt", "3"}), "--opt cannot be '3'");
    check_refused(tracecmp({fibonacci(), "--compiler", "gcc,gcc"}), "names gcc twice");
    check_refused(tracecmp({fibonacci(), "--compiler", "clang", "--sanitize"}), "GCC only");
}

TEST_CASE("The flag --watch runs a program again when it is saved", "[programs][elsewhere]") {
    const Folder folder;
    folder.write("a.cpp", printing("first"));
    Watching watching{{folder / "a.cpp"}};
    CHECK_THAT(watching.next_run(), ContainsSubstring("> first"));
    folder.write("a.cpp", "int main() { return nothing; }");
    CHECK_THAT(watching.next_run(), ContainsSubstring("'nothing' was not declared"));
    folder.write("a.cpp", printing("second"));
    CHECK_THAT(watching.next_run(), ContainsSubstring("> second"));
}

TEST_CASE("Only Clang's optimised build elides a frame, and it names the caller",
          "[programs][elsewhere]") {
    needs_clang();
    const Json document =
        tracecmp({fibonacci(), "--compiler", "gcc,clang", "--opt", "0,2", "--format", "json"})
            .json();
    Words columns;
    for (const Json& variant : document["variants"]) {
        columns.push_back(fmt::format("{}: {} {}", variant["name"].get<std::string>(),
                                      variant["allocations"]["count"].dump(),
                                      variant.value("/elided/0/caller"_json_pointer, "-")));
    }
    CHECK(columns == Words{"gcc -O0: 1 -", "gcc -O2: 1 -", "clang -O0: 1 -", "clang -O2: 0 main"});
    CHECK(document["equivalent"] == true);
}

TEST_CASE("Clang's remarks give the plain names of a coroutine and its caller", "[programs]") {
    const auto elisions = toolchain::elisions_in(
        "a.cpp:3:1: remark: '_ZN4game3fibIiEE4TaskT_' elided in '_ZZ4mainENK3$_0clEv' "
        "(frame_size=48, align=8) [-Rpass=coro-elide]\n"
        "a.cpp:9:1: remark: '_Z4idlev' not elided in 'main' (frame_size=24, align=8)\n");
    CHECK(elisions == std::vector<trace::Elision>{{"fib", "lambda", 48}});
}

TEST_CASE("An effect behaves the same with Clang, which must allocate its frame",
          "[programs][elsewhere]") {
    needs_clang();
    const Ran ran = tracecmp(
        {"Shake", "--variants", "generator", "--compiler", "gcc,clang", "--format", "json"});
    CHECK(ran.status == 0);
    const Json clang = ran.json()["variants"][1];
    CHECK(clang["built_with"].get<std::string>().starts_with("Clang"));
    CHECK(clang["allocations"]["count"] == 1);
    CHECK(clang["layouts"][0]["size"] == clang["allocations"]["bytes"]);
}

TEST_CASE("Without Clang, only the flag that asks for it fails", "[programs]") {
    const Folder folder;
    const Ran ran = tracecmp({fibonacci(), "--compiler", "clang"},
                             {.environment = {{"PATH", folder / ""},
                                              {"TRACECMP_TOOLCHAIN", "system"},
                                              {"TRACECMP_CACHE", folder / "cache"}}});
    check_refused(ran, "--compiler clang needs Clang 19 or later");
}

} // namespace tracecmp::testing::comparing_test
