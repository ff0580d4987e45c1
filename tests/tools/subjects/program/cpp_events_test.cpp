// The events of a C++ program are those that really happened.
#include "tests/tools/subjects/program/programs.hpp"

namespace tracecmp::testing::cpp_events_test {
namespace {

using Json = nlohmann::ordered_json;

Json self_reporting(const Words& flags) {
    Words words{sample("programs/self_reporting.cpp"), "--format", "json"};
    words.insert(words.end(), flags.begin(), flags.end());
    return first_variant(tracecmp(words));
}

/// The line of self_reporting.cpp that has this text.
std::string line_with(const std::string& text) {
    const std::string source = read_file(sample("programs/self_reporting.cpp"));
    REQUIRE(source.contains(text));
    return std::to_string(1 + std::ranges::count(source.substr(0, source.find(text)), '\n'));
}

} // namespace

TEST_CASE("A program's events are the calls that it reports itself, in their order",
          "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    const Json without_hooks = self_reporting({"--compiler", compiler, "--opt", "0"});
    REQUIRE(all_of(without_hooks, "events").empty());
    REQUIRE(log_of(without_hooks).size() > 100);

    const Json watched = self_reporting({"--compiler", compiler});
    Words calls;
    for (const Json& frame : watched["frames"]) {
        auto printed = frame["printed"].begin();
        for (std::size_t i = 0; i < frame["events"].size(); ++i) {
            const std::string call = frame["events"][i]["call"];
            if (call == "resume" || call == "destroy") continue;
            calls.push_back(fmt::format("{} {}", frame["events"][i]["id"].get<int>(), call));
            INFO("each call prints its line before the next event");
            REQUIRE(printed != frame["printed"].end());
            REQUIRE((*printed++)["after"] == i + 1);
        }
    }
    CHECK(calls == log_of(without_hooks));
    CHECK(log_of(watched) == log_of(without_hooks));
    CHECK(watched["allocations"]["leaked"]["count"] == 0);
    CHECK_FALSE(watched.contains("mistakes"));
}

TEST_CASE("Each co_await has its line and its outcome", "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    Words leaf = events_of(self_reporting({"--compiler", compiler}),
                           {"await_transform", "yield_value", "await_ready", "await_suspend"},
                           {"id", "line", "call", "result"});
    std::erase_if(leaf, [](const std::string& row) { return !row.starts_with("2 "); });
    REQUIRE(leaf.size() == 12);

    const std::string ready = "2 " + line_with("co_await Ready");
    const std::string decline = "2 " + line_with("co_await Decline");
    const std::string yield = "2 " + line_with("co_yield 1");
    CHECK(Words(leaf.begin() + 2, leaf.end() - 2) ==
          Words{ready + " await_transform -", ready + " await_ready true",
                decline + " await_transform -", decline + " await_ready false",
                decline + " await_suspend declined", yield + " yield_value -",
                yield + " await_ready false", yield + " await_suspend suspended"});
    CHECK(leaf.back().ends_with("await_suspend transferred"));
}

TEST_CASE("A symmetric transfer names both ends, and goes no deeper", "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    const Json variant = self_reporting({"--compiler", compiler});
    Words resumes = events_of(variant, {"resume"}, {"coroutine", "id", "depth", "by", "transfer"});
    resumes.resize(4);
    CHECK(resumes == Words{"root 1 0 main -", "leaf 2 0 - 1", "leaf 2 0 main -", "root 1 0 - 2"});
    CHECK(events_of(variant, {"unhandled_exception"}, {"id", "exception"}) == Words{"3 double"});
    CHECK(std::ranges::contains(events_of(variant, {"allocate"}, {"coroutine", "line", "of"}),
                                "lambda " + line_with("[]() -> Task") + " promise_type"));
}

TEST_CASE("An exception leaves nested std::generators", "[programs][elsewhere]") {
    const Json variant = first_variant(run_cpp_program(R"(#include <generator>
        std::generator<int> inner() { co_yield 1; throw std::range_error{"no more"}; }
        std::generator<int> outer() { co_yield std::ranges::elements_of(inner()); }
        int main() try {
            for (int i : outer()) std::printf("%d\n", i);
        } catch (const std::exception& error) { std::puts(error.what()); })"));
    CHECK(log_of(variant) == Words{"1", "no more"});
    CHECK(events_of(variant, {"resume"}, {"coroutine", "transfer"}) ==
          Words{"outer -", "inner 1", "inner -", "outer 2"});
    CHECK(events_of(variant, {"unhandled_exception"}, {"coroutine", "exception", "result"}) ==
          Words{"inner range_error: no more -", "outer range_error: no more threw"});
    CHECK(events_of(variant, {"free"}, {"coroutine"}) == Words{"inner", "outer"});
}

TEST_CASE("A suspension has the frame's values, and a header's coroutine has its file",
          "[programs]") {
    const Json variant = first_variant(run_cpp_program(R"(Task count(int from) {
            for (int n = from;; ++n) co_await std::suspend_always{};
        }
        int main() {
            Task task = count(7);
            task.handle.resume();
            task.handle.resume();
            task.handle.destroy();
            in_header().handle.destroy();
        })"));
    const Words held = events_of(variant, {"await_suspend"}, {"line", "fields"});
    REQUIRE(held.size() == 4);
    CHECK(held[2].starts_with("3 "));
    CHECK_THAT(held[1], Catch::Matchers::Matches(R"(.*"from":7.*"n[_0-9]*":7.*)"));
    CHECK_THAT(held[2], Catch::Matchers::Matches(R"(.*"from":7.*"n[_0-9]*":8.*)"));
    CHECK(events_of(variant, {"allocate"}, {"coroutine", "file", "by_line"}) ==
          Words{"count - 6", "in_header task.hpp 10"});
}

TEST_CASE("An await_resume that returns an object has the line of its co_await",
          "[programs][elsewhere]") {
    const Json variant = first_variant(run_cpp_program(R"(struct Text { ~Text() {} };
        struct Read : std::suspend_never { Text await_resume() { return {}; } };
        void use(const Text&) {}
        Task work() {
            use(co_await Read{});
        }
        int main() { work().handle.resume(); })"));
    CHECK(events_of(variant, {"await_resume"}, {"line"}) == Words{"5", "6"});
}

TEST_CASE("A program finds nothing of the watcher's in its new blocks", "[programs][elsewhere]") {
    CHECK(log_of(first_variant(run_cpp_program(R"(int main() {
            in_header().handle.destroy();
            int set = 0;
            for (int size = 1; size < 200; ++size) {
                const char* block = new char[size];
                for (int i = 0; i < size; ++i) set += block[i] != 0;
            }
            std::printf("%d\n", set);
        })"))) == Words{"0"});
}

TEST_CASE("A program's own operator new is still called", "[programs][elsewhere]") {
    const Json variant = first_variant(run_cpp_program(R"(#include <cstdlib>
        void* operator new(std::size_t bytes) { std::printf("%zu\n", bytes); return std::malloc(bytes); }
        void operator delete(void* block) noexcept { std::puts("delete"); std::free(block); }
        void operator delete(void* block, std::size_t) noexcept { operator delete(block); }
        int main() { in_header().handle.destroy(); })"));
    CHECK(log_of(variant) == Words{events_of(variant, {"allocate"}, {"bytes"}).at(0), "delete"});
}

TEST_CASE("Threads that resume at once lose no event", "[programs][elsewhere]") {
    const Json variant = first_variant(run_cpp_program(R"(#include <thread>
        Task spin() { for (;;) co_await std::suspend_always{}; }
        void drive() {
            Task task = spin();
            for (int i = 0; i < 200; ++i) task.handle.resume();
            task.handle.destroy();
        }
        int main() { std::jthread a{drive}, b{drive}, c{drive}; })",
                                                       {"--frames", "1000"}));
    std::map<std::string, int> resumes;
    for (const std::string& who : events_of(variant, {"resume"}, {"id", "thread", "depth", "by"}))
        ++resumes[who];
    CHECK(resumes.size() == 3);
    for (const auto& [who, count] : resumes) CHECK((count == 200 && who.ends_with(" 0 drive")));
    CHECK_THAT(variant["remarks"].dump(), ContainsSubstring("their order can vary"));
}

TEST_CASE("With --protocol an effect has a resume for each step, and its frame's true size",
          "[programs][elsewhere]") {
    const Json document = tracecmp({"TimeWarp", "--protocol", "--format", "json"}).json();
    CHECK(document["equivalent"] == true);
    CHECK(all_of(document["variants"][0], "events").empty());
    for (const int index : {1, 2}) {
        const Json& variant = document["variants"][index];
        CHECK(events_of(variant, {"allocate"}, {"bytes"}) ==
              Words{variant["allocations"]["bytes"].dump()});
        Words lines;
        for (const Json& step : all_of(variant, "steps")) {
            if (step["result"] == "suspended") lines.push_back(step["line"].dump());
        }
        const Words suspensions = events_of(variant, {"await_suspend"}, {"line"});
        REQUIRE(suspensions.size() == 11);
        CHECK(Words(suspensions.begin() + 1, suspensions.end() - 1) == lines);
        CHECK(events_of(variant, {"resume"}, {"id"}) == Words(10, "1"));
    }
}

} // namespace tracecmp::testing::cpp_events_test
