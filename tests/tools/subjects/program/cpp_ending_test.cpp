// How a C++ program's run ends: its status, its mistakes, and the limits.
#include "tests/tools/subjects/program/programs.hpp"

namespace tracecmp::testing::cpp_ending_test {
namespace {

using Json = nlohmann::ordered_json;

/// Each as its line and its first sentence.
Words mistakes_of(const Ran& ran) {
    Words mistakes;
    for (const Json& mistake : first_variant(ran).value("mistakes", Json::array())) {
        const std::string text = mistake["text"];
        mistakes.push_back(mistake["line"].dump() + ' ' + text.substr(0, text.find_first_of(".,")));
    }
    return mistakes;
}

constexpr const char* endless = R"(Task spin() { for (;;) co_await std::suspend_always{}; }
    int main() { for (Task task = spin();;) task.handle.resume(); })";

} // namespace

TEST_CASE("A frame that leaks, and a coroutine that no one resumes, are named",
          "[programs][elsewhere]") {
    const Ran ran = run_cpp_program(R"(Task work() {
            co_await std::suspend_always{};
        }
        Task idle() { co_return; }
        int main() {
            work().handle.resume();
            idle().handle.destroy();
        })");
    CHECK(ran.status == 0);
    CHECK(mistakes_of(ran) == Words{"2 work #1 is never destroyed", "3 work #1 is never resumed",
                                    "5 idle #2 is never resumed"});
}

TEST_CASE("A loop that is left waiting, and then destroyed, is no mistake",
          "[programs][elsewhere]") {
    CHECK(mistakes_of(run_cpp_program(R"(Task spin() { for (;;) co_await std::suspend_always{}; }
        int main() {
            Task task = spin();
            task.handle.resume();
            task.handle.resume();
            task.handle.destroy();
        })"))
              .empty());
}

TEST_CASE("A coroutine that is cancelled gets a remark, and is no mistake",
          "[programs][elsewhere]") {
    const Ran ran = run_cpp_program(R"(Task work() {
            co_await std::suspend_always{};
        }
        int main() {
            Task task = work();
            task.handle.resume();
            task.handle.destroy();
        })");
    CHECK(mistakes_of(ran).empty());
    CHECK_THAT(first_variant(ran)["remarks"].dump(),
               ContainsSubstring("At line 3, work #1 is destroyed while it waits"));
}

TEST_CASE("A resume of a coroutine that runs is named", "[programs][elsewhere]") {
    const Words mistakes = mistakes_of(run_cpp_program(R"(Task task;
        int entered = 0;
        Task work() {
            if (++entered == 1) task.handle.resume();
            co_await std::suspend_always{};
        }
        int main() { task = work(); task.handle.resume(); })"));
    CHECK(std::ranges::contains(mistakes, "5 work #1 is resumed while it runs"));
}

TEST_CASE("A frame that a pool hands out again is no freed frame", "[programs][elsewhere]") {
    const Ran ran = run_cpp_program(R"(alignas(16) char slot[256];
        struct Pooled {
            struct promise_type {
                static void* operator new(std::size_t) { return slot; }
                static void operator delete(void*) {}
                Pooled get_return_object() {
                    std::coroutine_handle<promise_type>::from_promise(*this).promise();
                    return {};
                }
                std::suspend_never initial_suspend() { return {}; }
                std::suspend_never final_suspend() noexcept { return {}; }
                void return_void() {}
                void unhandled_exception() {}
            };
        };
        Pooled work() { co_return; }
        int main() { work(); work(); })");
    CHECK(events_of(first_variant(ran), {"free"}, {"id"}) == Words{"1", "2"});
    CHECK(mistakes_of(ran).empty());
}

TEST_CASE("A resume after the end is named, though it crashes", "[programs][elsewhere]") {
    const Ran ran = run_cpp_program(R"(int main() {
            Task task = in_header();
            task.handle.resume();
            task.handle.resume();
        })");
    CHECK(ran.status == 2);
    CHECK(first_variant(ran)["outcome"] == "crashed");
    CHECK(mistakes_of(ran) == Words{"5 in_header #1 is resumed after its end"});
}

TEST_CASE("A frame that is used after it destroyed itself is named", "[programs][elsewhere]") {
    const Ran ran = run_cpp_program(R"(SelfDestroyingTask work() { co_return; }
        int main() {
            auto task = work();
            task.handle.resume();
            return task.handle.done();
        })",
                                    {"--sanitize"});
    CHECK(ran.status == 2);
    CHECK(mistakes_of(ran) == Words{"6 done() is called on work #1"});
    CHECK_THAT(first_variant(ran)["cause"].dump(),
               ContainsSubstring("used after it was freed at a.cpp:6") &&
                   ContainsSubstring("the frame destroyed itself"));
}

TEST_CASE("A crash keeps the events so far, and has its line", "[programs][elsewhere]") {
    const Ran ran = run_cpp_program(R"(Task work(int* nowhere) {
            std::printf("half a line");
            *nowhere = 1;
            co_return;
        }
        int main() { work(nullptr).handle.resume(); })");
    CHECK(ran.status == 2);
    CHECK(first_variant(ran)["cause"] == "a null pointer was used at a.cpp:4");
    CHECK(all_of(first_variant(ran), "events").back()["call"] == "await_resume");
    CHECK(log_of(first_variant(ran)) == Words{"half a line"});
}

TEST_CASE("A program's status is reported, its stdin is empty, and it needs no coroutine",
          "[programs][elsewhere]") {
    const Folder folder;
    folder.write("a.cpp", "#include <cstdio>\n"
                          R"(int main() { std::printf("%d\tx\x1b[2J\n", getchar()); return 3; })");
    const Ran ran = run({"sh", "-c", R"(echo typed | "$0" a.cpp)", program()}, folder.setting());
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("> -1      x\\x1b[2J\n"));
    CHECK_THAT(ran.out, ContainsSubstring("It exited with status 3."));
    CHECK_THAT(ran.out, ContainsSubstring("It has no coroutine"));
}

TEST_CASE("An endless generator stops at the frame limit, with no mistake", "[programs]") {
    const Ran ran = run_cpp_program(endless, {"--frames", "20"});
    const Json variant = first_variant(ran);
    CHECK(ran.status == 0);
    CHECK(variant["outcome"] == "frame-limit");
    CHECK(events_of(variant, {"resume"}, {"id"}).size() == 20);
    CHECK(mistakes_of(ran).empty());
    CHECK_THAT(run_cpp_program(endless, {"--format", "table"}).out,
               ContainsSubstring("... 297 more laps like that"));
}

TEST_CASE("A program that hangs is stopped", "[programs][elsewhere]") {
    const Ran ran = run_cpp_program("#include <unistd.h>\nint main() { in_header(); pause(); }", {},
                                    {{"TRACECMP_FRAME_SECONDS", "0.3"}});
    CHECK(ran.status == 2);
    CHECK(first_variant(ran)["outcome"] == "timed-out");
}

TEST_CASE("What a program prints is never taken for an event", "[programs][elsewhere]") {
    const std::string line = R"({"call":"resume","id":1})";
    const Json variant =
        first_variant(run_cpp_program("int main() { std::puts(R\"(" + line + ")\"); }"));
    CHECK(log_of(variant) == Words{line});
    CHECK(all_of(variant, "events").empty());
}

} // namespace tracecmp::testing::cpp_ending_test
