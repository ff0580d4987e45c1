// A C++ program is built as its author builds it: with flags, libraries and several files.
#include "tests/tools/subjects/program/programs.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::testing::cpp_building_test {
namespace {

using Json = nlohmann::ordered_json;

struct Project : Folder {
    [[nodiscard]] Json traced(Words arguments) const {
        append(arguments, Words{"--format", "json"});
        const Ran ran = tracecmp(arguments);
        INFO(ran.err);
        REQUIRE(ran.status == 0);
        return first_variant(ran);
    }
    [[nodiscard]] Words printed(const Words& arguments) const { return log_of(traced(arguments)); }

    void compile(const Words& arguments) const {
        Words command{toolchain::require_kit().compiler, "-std=c++20", "-g"};
        append(command, arguments);
        REQUIRE(run(command, setting()).status == 0);
    }
    void write_task(const std::string& name) const {
        write(name, read_file(sample("programs/task.hpp")));
    }
};

constexpr const char* prints_five =
    "#include <cstdio>\nint five();\nint main() { std::printf(\"%d\\n\", five()); }";

} // namespace

TEST_CASE_METHOD(Project, "Folders, macros and the standard are taken as a compiler takes them",
                 "[programs]") {
    write("my libs/a/word.h", "#define WORD \"a\"");
    write("a.C", "#include <cstdio>\n#include <a/word.h>\n"
                 R"(int main() { std::printf("%s %s %d %ld\n", WORD, TEXT, ON, __cplusplus); })");
    check_refused(tracecmp({"a.C"}), "a.C:2: a/word.h: No such file or directory; add -I my libs");
    CHECK(printed({"a.C", "-Imy libs", "-D", "TEXT=\"x, $y\"", "-DON", "--std", "20"}) ==
          Words{"a x, $y 1 202002"});
    check_refused(tracecmp({"a.C", "-I", "nowhere"}), "-I names nowhere, which is no folder");
    check_refused(tracecmp({"a.C", "--std", "17"}), "--std cannot be '17'");
    check_refused(tracecmp({"Fade", "-DON"}), "-D applies to a .cpp file");
}

TEST_CASE_METHOD(Project, "A header or a part of a library may have the name of the user's",
                 "[programs][elsewhere]") {
    write("lib/include/config.h", "#define OF_LIBRARY 1");
    write("lib/include/lib/lib.h", "#include \"config.h\"");
    write_task("lib/include/lib/task.hpp");
    write("lib/src/a.cpp", "#include <lib/task.hpp>\nTask idle() { co_return; }");
    write("app/config.h", "#define OF_USER 2");
    write("app/a.cpp", R"text(#include <lib/lib.h>
        #include <lib/task.hpp>
        #include "config.h"
        const char* usage = R"(
# Usage
)";
        Task idle();
        Task work() { std::suspend_never{}.await_ready(); std::printf("%d%d", OF_LIBRARY, OF_USER); co_return; }
        int main() { for (int own = 0; own < 2; ++own) { Task it = own ? work() : idle(); it.handle.resume(); it.handle.destroy(); } })text");
    const Json variant = traced({"app/a.cpp", "lib/src/a.cpp", "-I", "lib/include"});
    CHECK(log_of(variant) == Words{"12"});
    CHECK(events_of(variant, {"allocate"}, {"line", "library"}) == Words{"2 true", "8 -"});
    CHECK(events_of(variant, {"await_ready"}, {"of"}) == Words(4, "suspend_always"));
}

TEST_CASE_METHOD(Project, "An effect takes folders and macros too", "[files][elsewhere]") {
    write("inc/step.hpp", "constexpr float step = STEP;");
    write("a.cpp", "#include <step.hpp>\n"
                   "tracecmp::awaitable::Task move(tracecmp::awaitable::Behaviour& self) { "
                   "self.transform.position.x = step; co_return; }\n"
                   "TRACECMP_EFFECT(move)");
    CHECK(traced({"a.cpp", "-I", "inc", "-DSTEP=3"})["frames"][0]["scene"]["position"][0] == 3);
    check_refused(tracecmp({"a.cpp", "--std", "20"}), "a.cpp is an effect, which needs C++23");
}

TEST_CASE_METHOD(Project, "A compilation database gives each file its own flags", "[programs]") {
    write("a.cpp", prints_five);
    write("five.cpp", "#include <base.h>\nint five() { return BASE + sizeof WORD - 1; }");
    write("sys dir/base.h", "#define BASE 2");
    const std::string build = *this / "build";
    write("build/compile_commands.json",
          Json::array(
              {{{"directory", build},
                {"file", "../a.cpp"},
                {"arguments", {"c++", "-DWORD=?", "-Werror", "-c", "../a.cpp"}}},
               {{"directory", build},
                {"file", "../five.cpp"},
                {"command",
                 R"(c++ -O3 "-DWORD=\"a b\"" -isystem "../sys dir" -o five.o -c ../five.cpp)"}}})
              .dump());
    CHECK(printed({"a.cpp", "five.cpp", "--compile-commands", "build"}) == Words{"5"});

    write("b.cpp", prints_five);
    check_refused(tracecmp({"b.cpp", "--compile-commands", "build/compile_commands.json"}),
                  "has no command for b.cpp");
    check_refused(tracecmp({"a.cpp", "--compile-commands", "."}),
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    check_refused(tracecmp({"a.cpp", "--compile-commands", "b.cpp"}), "it is not JSON");
    write("run.json",
          Json::array(
              {{{"directory", build}, {"file", "../a.cpp"}, {"command", "c++ -DX=$(touch ran)"}}})
              .dump());
    check_refused(tracecmp({"a.cpp", "--compile-commands", "run.json"}),
                  "more than a compiler and its flags");
    CHECK_FALSE(exists(*this / "ran"));
}

TEST_CASE_METHOD(Project, "A save compiles only the part that has changed",
                 "[programs][elsewhere]") {
    const Setting own_cache{setting().folder, {{"TRACECMP_CACHE", *this / "cache"}}};
    const auto objects_after = [&](const std::string& five, const std::string& output) {
        write("lib/five.cpp", five);
        CHECK_THAT(testing::tracecmp({"lib/five.cpp", "a.cpp"}, own_cache).out,
                   ContainsSubstring(output));
        return std::ranges::distance(std::filesystem::directory_iterator{*this / "cache/objects"});
    };
    write("a.cpp", prints_five);
    check_refused(tracecmp({"a.cpp"}),
                  "a.cpp:3: undefined reference to `five()'; name the source file");
    CHECK(objects_after("int five() { return 5; }", "> 5") == 2);
    CHECK(objects_after("#ifdef TEST\nint main() {}\n#endif\nint five() { return 6; }", "> 6") ==
          3);

    write("lib/five.cpp", "\nint five() { return six; }");
    check_refused(tracecmp({"a.cpp", "lib/five.cpp"}), "lib/five.cpp:2: 'six' was not declared");
}

TEST_CASE_METHOD(Project, "A main may come from a header", "[programs][elsewhere]") {
    write("a.cpp", "#define WORD \"own\"\n#include \"body.inc\"");
    write("body.inc", "#include <cstdio>\nint main() { std::puts(WORD); }");
    CHECK(printed({"a.cpp"}) == Words{"own"});

    write("lib/runner.h",
          "#include <cstdio>\n#ifdef WITH_MAIN\nint main() { std::puts(\"library\"); }\n#endif");
    write("b.cpp", "#define WITH_MAIN\n#include <runner.h>");
    write("c.cpp", "#include <runner.h>");
    CHECK(printed({"c.cpp", "b.cpp", "-I", "lib"}) == Words{"library"});
}

TEST_CASE_METHOD(Project, "A library is linked by its path, and linked again once it has changed",
                 "[programs][elsewhere]") {
    write("a.cpp", prints_five);
    for (const std::string number : {"5", "6"}) {
        write("five.cpp", "int five() { return " + number + "; }");
        compile({"-c", "five.cpp"});
        CHECK(printed({"a.cpp", "--link", "five.o", "--link", "m"}) == Words{number});
    }
    compile({"-shared", "-fPIC", "five.cpp", "-o", "libfive.so"});
    CHECK(printed({"a.cpp", "--link", "libfive.so"}) == Words{"6"});
    check_refused(tracecmp({"a.cpp", "--link", "libsix.a"}), "there is no library libsix.a");
    check_refused(tracecmp({"a.cpp", "--link", "nosuch"}), "give --link the path");
}

TEST_CASE_METHOD(Project, "A library's coroutines have their own lines, and are folded",
                 "[programs][elsewhere]") {
    write_task("vendor/include/tiny/task.hpp");
    write("vendor/src/idle.cpp", "#include <tiny/task.hpp>\nTask idle() { co_return; }");
    write("include/mine.hpp", "#include <tiny/task.hpp>\ninline Task mine() { co_return; }");
    write("src/a.cpp", R"(#include "mine.hpp"
        Task idle();
        int main() {
            Task all[]{in_header(), idle(), mine()}; for (Task task : all) { task.handle.resume(); task.handle.destroy(); }
        })");
    Words command{"src/a.cpp", "vendor/src/idle.cpp", "-I",      "include",
                  "-I",        "vendor/include",      "--width", "200"};
    CHECK(events_of(traced(command), {"allocate"}, {"file", "line", "library"}) ==
          Words{"tiny/task.hpp 23 true", "idle.cpp 2 true", "../include/mine.hpp 2 -"});
    CHECK_THAT(words_in(tracecmp(command).out),
               ContainsSubstring("library: in_header #1 at tiny/task.hpp:23, called by main at "
                                 "line 4: 10 events of 2 coroutines") &&
                   !ContainsSubstring("idle #2 get_return_object"));
    command.emplace_back("--library-coroutines");
    CHECK_THAT(words_in(tracecmp(command).out),
               ContainsSubstring("idle.cpp:2 idle #2 get_return_object"));
}

TEST_CASE_METHOD(Project, "An awaiter whose members are in a library has its rows",
                 "[programs][elsewhere]") {
    write_task("task.hpp");
    write("wait.hpp", R"(#include "task.hpp"
        struct Pair { double half; long whole; };
        struct Wait {
            bool throws;
            bool await_ready() const;
            bool await_suspend(std::coroutine_handle<>);
            Pair await_resume();
        };)");
    write("wait.cpp", R"(#include "wait.hpp"
        bool Wait::await_ready() const { return throws; }
        bool Wait::await_suspend(std::coroutine_handle<>) { return true; }
        Pair Wait::await_resume() { if (throws) throw 1; return {0.5, 7}; })");
    compile({"-O2", "-c", "wait.cpp"});
    write("a.cpp", R"(#include "wait.hpp"
        SelfDestroyingTask work() {
            const Pair pair = co_await Wait{false};
            std::printf("%g %ld", pair.half, pair.whole);
            co_await Wait{true};
        }
        int main() { const auto handle = work().handle; handle.resume(); handle.resume(); })");
    const Json variant = traced({"a.cpp", "--link", "wait.o", "--compiler", either_compiler()});
    CHECK(log_of(variant) == Words{"0.5 7"});
    Words rows = events_of(variant, {"await_ready", "await_suspend", "await_resume"},
                           {"of", "line", "call", "result"});
    std::erase_if(rows, [](const std::string& row) { return !row.starts_with("Wait"); });
    CHECK(rows == Words{"Wait 3 await_ready false", "Wait 3 await_suspend suspended",
                        "Wait 3 await_resume -", "Wait 5 await_ready true",
                        "Wait 5 await_resume threw"});
}

TEST_CASE_METHOD(Project, "A coroutine that was built beforehand gives the user's no rows",
                 "[programs][elsewhere]") {
    write_task("task.hpp");
    write("built.cpp", "#include \"task.hpp\"\nTask built() { co_await std::suspend_never{}; }");
    compile({"-c", "built.cpp"});
    write("a.cpp", R"(#include "task.hpp"
        Task built();
        Task work() { Task task = built(); task.handle.resume(); task.handle.destroy(); co_return; }
        int main() { Task task = work(); task.handle.resume(); task.handle.destroy(); })");
    const Json variant = traced({"a.cpp", "--link", "built.o"});
    CHECK_THAT(variant["remarks"].dump(),
               ContainsSubstring("compiled into built.o have no events"));
    CHECK(events_of(variant, {"get_return_object", "await_ready", "free"}, {"id", "call"}) ==
          Words{"1 get_return_object", "1 await_ready", "1 await_ready", "1 free"});
}

} // namespace tracecmp::testing::cpp_building_test
