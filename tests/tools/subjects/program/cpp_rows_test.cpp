// The rows of a C++ program's story that the hooks alone would get wrong.
#include <fmt/ranges.h>

#include "tests/tools/subjects/program/programs.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/json_keys.hpp"
#include "tools/views/story.hpp"

namespace tracecmp::testing::cpp_rows_test {
namespace {

using Json = nlohmann::ordered_json;

Json run_with(const std::string& compiler, const std::string& text) {
    const Ran ran = run_cpp_program(text, {"--compiler", compiler});
    INFO(ran.err);
    REQUIRE(ran.status == 0);
    return first_variant(ran);
}

/// The `holds` row of each suspension.
Words holds_of(const Json& variant) {
    Words rows;
    for (const Json& event : all_of(variant, "events")) {
        if (event["call"] == "await_suspend")
            rows.push_back(views::held_values(trace::loaded<trace::Event>(event)));
    }
    return rows;
}

} // namespace

TEST_CASE("Each call that the compiler makes has a row, and one by hand has none",
          "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    const Json variant = run_with(
        compiler, R"(struct Member { std::suspend_never operator co_await() { return {}; } };
        struct Free {};
        std::suspend_never operator co_await(Free) { return {}; }
        struct Proxy { int value; };
        struct Sum {
            Sum(Proxy) {}
            struct promise_type : SelfDestroyingTask::promise_type {
                struct Add { std::suspend_never operator()(int) { return {}; } } yield_value;
                Proxy get_return_object() { return {}; }
                std::suspend_never initial_suspend() { return {}; }
            };
        };
        Member start(Task task) { task.handle.destroy(); return {}; }
        Sum add() {
            co_await start(in_header());
            co_await Free{};
            std::suspend_always by_hand;
            if (!by_hand.await_ready()) by_hand.await_resume();
            Free free;  operator co_await(free);
            co_yield 1;
        }
        int main() { add(); })");
    CHECK(events_of(variant, {"operator co_await", "yield_value", "conversion"},
                    {"line", "call", "of", "to"}) ==
          Words{"16 operator co_await Member -", "17 operator co_await Free -",
                "21 yield_value Add -", "15 conversion Proxy Sum"});
    CHECK(events_of(variant, {"await_ready"}, {"id", "of", "result"}) ==
          Words{"1 suspend_never true", "2 suspend_always false", "1 suspend_never true",
                "1 suspend_never true", "1 suspend_never true", "1 suspend_never true"});
    CHECK(events_of(variant, {"await_resume"}, {"of"}) == Words(5, "suspend_never"));
    CHECK(events_of(variant, {"allocate"}, {"by", "by_line"}) == Words{"main 23", "add 16"});
}

TEST_CASE("A coroutine that is defined inside another is traced", "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    const Json variant = run_with(compiler, R"(SelfDestroyingTask outer(int hp) {
            struct Local { static SelfDestroyingTask run() { co_return; } };
            Local::run().handle.resume();
            const auto task = [hp]() -> SelfDestroyingTask { std::printf("%d", hp); co_return; }();
            task.handle.resume();
            co_return;
        }
        int main() { outer(1).handle.resume(); })");
    CHECK(events_of(variant, {"allocate"}, {"coroutine", "line"}) ==
          Words{"outer 2", "run 3", "lambda 5"});
    CHECK_THAT(variant["mistakes"].dump(), ContainsSubstring("lambda #3 uses its captures"));
}

TEST_CASE("A temporary of a co_await is destroyed in that statement", "[programs][elsewhere]") {
    const Json variant = run_with("gcc", R"(struct Owner {
            Task task;
            ~Owner() { task.handle.destroy(); }
            std::suspend_never operator co_await() && { return {}; }
        };
        struct Wait : std::suspend_never { ~Wait() {} };
        SelfDestroyingTask work() {
            co_await Wait{{}};
            std::puts("next");
            co_await Owner{in_header()};
            std::puts("last");
        }
        int main() { work().handle.resume(); })");
    CHECK(events_of(variant, {"~Wait", "operator co_await"}, {"line"}) == Words{"9", "11"});
}

TEST_CASE("A transfer to a frame that was made by hand names its function",
          "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    const Json variant = run_with(compiler, R"(std::coroutine_handle<> waiting;
        void finish(void*) { __builtin_coro_destroy(waiting.address()); }
        struct { void (*resume)(void*); void (*destroy)(void*); } made{finish, finish};
        struct To : std::suspend_always {
            std::coroutine_handle<> next;
            std::coroutine_handle<> await_suspend(std::coroutine_handle<> self) { waiting = self; return next ? next : self; }
        };
        Task work() {
            co_await To{};
            co_await To{{}, std::noop_coroutine()};
            co_await To{{}, std::coroutine_handle<>::from_address(&made)};
        }
        int main() { Task task = work(); task.handle.resume(); task.handle.resume(); })");
    CHECK(events_of(variant, {"await_suspend"}, {"result", "transfer", "to"}) ==
          Words{"suspended - -", "transferred 1 -", "suspended - -", "transferred - finish"});
    CHECK(events_of(variant, {"destroy"}, {"by", "depth"}) == Words{"finish 0"});
}

TEST_CASE("An exception is placed where it was thrown", "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    const Json variant = run_with(compiler, R"(#include <vector>
        int third(const std::vector<int>& list) { return list.at(2); }
        SelfDestroyingTask work(bool directly) {
            if (directly)
                throw 1;
            third({});
            co_return;
        }
        struct Refusal : std::suspend_always { void await_suspend(std::coroutine_handle<>) { throw 2; } };
        struct Refused { struct promise_type : SelfDestroyingTask::promise_type {
            Refused get_return_object() { return {}; }
            Refusal initial_suspend() { return {}; }
        }; };
        Refused refuse() { co_return; }
        int main() {
            work(true).handle.resume();
            work(false).handle.resume();
            try { refuse(); } catch (int) {}
        })");
    CHECK(events_of(variant, {"unhandled_exception"}, {"line", "by", "by_line"}) ==
          Words{"6 - -", "7 third 3"});
    CHECK(events_of(variant, {"await_suspend"}, {"result"}).back() == "threw");
    CHECK(events_of(variant, {"allocate"}, {"result"}) == Words(3, "-"));
}

TEST_CASE("A coroutine holds only the locals that are alive", "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    Words holds = holds_of(run_with(
        compiler, R"(struct Give : std::suspend_always { int await_resume() { return 9; } };
        void keep(int&) {}
        Task work(int rounds) {
            Give variable;
            {
                int a = 1;
                co_await variable;
                keep(a);
            }
            for (int i = 0; i < rounds; ++i) {
                int a = co_await variable;
                co_await variable;
                keep(a);
            }
        }
        int main() {
            Task task = work(2);
            while (!task.handle.done()) task.handle.resume();
            task.handle.destroy();
        })"));
    // The compilers have the members in different orders.
    for (std::string& row : holds) {
        std::vector<std::string_view> words = split_list(row, ' ');
        std::erase_if(words,
                      [](auto word) { return word == "holds" || word.starts_with("variable"); });
        std::ranges::sort(words);
        row = fmt::to_string(fmt::join(words, " "));
    }
    CHECK(holds == Words{"rounds=2", "a=1 rounds=2", "i=0 rounds=2", "a=9 i=0 rounds=2",
                         "i=1 rounds=2", "a=9 i=1 rounds=2", "rounds=2"});
}

TEST_CASE("A coroutine's values are shown, and those outside its frame are marked",
          "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    const Json variant = run_with(compiler, R"(#include <exception>
        struct Point { int x; };
        void keep(auto&...) {}
        Task work(const Point& at, const int& gone) {
            char word[24] = "tea";
            std::coroutine_handle<> none;
            std::exception_ptr error = std::make_exception_ptr(1);
            co_await std::suspend_always{};
            keep(word, none, error);
            if (word[0] == 0) keep(at, gone);
        }
        int main() {
            const Point point{3};
            Task task = work(point, 4);
            task.handle.resume();
            task.handle.destroy();
            const auto lambda = [hp = 5]() -> Task { keep(hp); co_return; };
            lambda().handle.destroy();
        })");
    const Words holds = holds_of(variant);
    REQUIRE(holds.size() == 3);
    CHECK(holds[0] == "holds outside the frame: at.x=3 gone=4");
    for (const char* value : {R"( word="tea")", " none=empty", " error=set",
                              ", and outside the frame: at.x=3 gone=dead"})
        CHECK_THAT(holds[1], ContainsSubstring(value));
    CHECK(holds[2] == "holds outside the frame: hp=5");

    INFO("the frame with the array has one size throughout");
    const Json layout = *std::ranges::find(variant["layouts"], "work",
                                           [](const Json& it) { return it["coroutine"]; });
    CHECK(events_of(variant, {"allocate"}, {"bytes"}).at(0) == layout["size"].dump());
    CHECK(all_of(variant, "allocations").at(0)["cause"] == "frame");
    CHECK(all_of(variant, "allocations").at(0)["bytes"] == layout["size"]);
    CHECK_THAT(layout.dump(), ContainsSubstring("char[24]"));
}

TEST_CASE("What GCC generates never bears Clang's name", "[programs][elsewhere]") {
    if (__GNUC__ < 15) SKIP("GCC 14 has no dump");
    needs_clang();
    const Ran ran = tracecmp(
        {"show", source_dir() / "docs/programs/forgotten.cpp", "--gcc", "--compiler", "clang"});
    CHECK_THAT(ran.out, ContainsSubstring("greet.actor") && !ContainsSubstring("clang"));
    CHECK_THAT(ran.err, ContainsSubstring("--gcc shows what GCC generates"));
}

} // namespace tracecmp::testing::cpp_rows_test
