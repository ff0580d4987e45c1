// That the check of a lowered C++ program can fail, and says no more than it has seen.
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/folder.hpp"
#include "tests/tools/lower/cpp/lowering.hpp"
#include "tools/prove/coroutines/likeness.hpp"
#include "tools/support/text.hpp"
#include "tools/views/generated.hpp"

namespace tracecmp::testing::cpp_check_test {
namespace {

std::string verdict_of(const lower::LoweredFile& file, std::size_t index = 0) {
    return views::proof_sentence(file.lowerings.at(index), "Clang");
}

TEST_CASE("The check finds each kind of fault in a lowered coroutine", "[lower][elsewhere]") {
    const CppFolder folder{R"(#include "kit.hpp"
struct Quiet { Quiet() {} ~Quiet() {} };
Task work() {
    const Quiet first;
    const Quiet second;
    int kept = 7;
    co_await Later{1};
    co_return kept;
}
int main() { const Task task = work(); run(task); return task.handle.done() ? 0 : 3; }
)"};
    const auto [right, wrong, finding] = GENERATE(table<std::string, std::string, std::string>({
        {"awaiter_1.await_resume();", "", "is Later::await_resume in the original"},
        {"kept = 7;", "kept = 8;",
         R"(printed line 1 is "= 7" in the original, and "= 8" in the lowered program)"},
        {"? 0 : 3", "? 4 : 3",
         "the original ended with status 0, and the lowered program ended with status 4"},
        // Neither prints anything, so only the objects' numbers show the order.
        {"plain::destroy(second);", "plain::destroy(first);",
         "when it is destroyed at [1], call 1 is Quiet::~Quiet of object 3 in the original, and "
         "Quiet::~Quiet of object 2"},
    }));
    const lower::LoweredFile file = folder.lowered([from = right, to = wrong](std::string& code) {
        REQUIRE(code.contains(from));
        replace_all(code, from, to);
    });
    CHECK_THAT(verdict_of(file),
               Catch::Matchers::StartsWith("DISAGREES") && ContainsSubstring(finding));
}

TEST_CASE("The check names what it did not reach", "[lower][elsewhere]") {
    const lower::LoweredFile file = CppFolder{R"(#include "kit.hpp"
Task partly(bool goes_on) {
    co_await Later{1};
    if (goes_on) co_await Later{2};
    co_await std::suspend_always{};
    co_return 0;
}
Task unused() { co_return 0; }
template <class T> Task never_used(T value) { co_return value; }
int main() {
    run(*new Task{partly(false)});
    std::printf("%p\n", static_cast<void*>(&*new char[sizeof(Task) * 99]));
}
)"}
                                        .lowered();
    CHECK_THAT(verdict_of(file), ContainsSubstring("CHECKED") &&
                                     ContainsSubstring("at each of 2 suspensions") &&
                                     ContainsSubstring("did not reach a suspension at [2].") &&
                                     ContainsSubstring("A destroy was not compared at [3]."));
    CHECK(verdict_of(file, 1) ==
          "UNCHECKED: it compiles, but was not run, because the program never called it.");
    CHECK(verdict_of(file, 2) == verdict_of(file, 1));
    CHECK(file.lowerings.at(2).cpp->made_up == "never_used<int>");
}

TEST_CASE("An endless program is compared as far as it ran, and a hang is no match for it",
          "[lower][elsewhere]") {
    const CppFolder folder{R"(#include "kit.hpp"
Task work() { for (;;) co_await Later{1}; }
Task afterwards() { co_return 0; }
int main() { run(work()); run(afterwards()); }
)"};
    const lower::LoweredFile file = folder.lowered();
    CHECK_THAT(verdict_of(file, 1), ContainsSubstring("was cut off before any call of it"));
    CHECK_THAT(verdict_of(file), ContainsSubstring("CHECKED") &&
                                     ContainsSubstring("20,000,000 calls") &&
                                     ContainsSubstring("cut off before their end"));
    const prove::Behaviour endless{.ending = "did not end", .is_cut_off = true};
    const prove::Behaviour hung{.ending = "hung", .is_cut_off = true, .has_hung = true};
    CHECK(compare(endless, hung).difference ==
          "the original did not end, and the lowered program hung");
}

TEST_CASE("An endless program that prints is cut off long before the limit on calls",
          "[lower][elsewhere]") {
    const CppFolder folder{R"(#include <cstdio>
#include "kit.hpp"
Task work() { for (;;) { std::puts("a line of an endless generator"); co_await Later{1}; } }
int main() { run(work()); }
)"};
    CHECK_THAT(verdict_of(folder.lowered()), ContainsSubstring("CHECKED") &&
                                                 ContainsSubstring("cut off before their end") &&
                                                 !ContainsSubstring("20,000,000 calls"));
}

TEST_CASE("Both programs get the same random numbers and the same times", "[lower][elsewhere]") {
    const CppFolder folder{R"(#include <chrono>
#include <ctime>
#include <random>
#include "kit.hpp"
Task work() {
    using std::chrono::steady_clock;
    const auto end = steady_clock::now() + std::chrono::milliseconds{2};
    int turns = 0;
    do turns += co_await Later{1}; while (steady_clock::now() < end);
    const auto seed = std::chrono::system_clock::now().time_since_epoch().count();
    std::printf("%u %ld %ld %ld ", std::random_device{}(), seed % 1000, std::clock(), std::time(nullptr));
    co_return turns;
}
int main() { run(work()); }
)"};
    const lower::LoweredFile file = folder.lowered();
    CHECK_THAT(verdict_of(file), Catch::Matchers::StartsWith("CHECKED"));
    CHECK_THAT(file.remarks.at(0), ContainsSubstring("the numbers that the first run got"));

    // So a wrong number is no longer put down to chance.
    const auto miscount = [](std::string& code) { replace_all(code, "turns = 0;", "turns = 1;"); };
    CHECK_THAT(verdict_of(folder.lowered(miscount)), Catch::Matchers::StartsWith("DISAGREES"));
}

TEST_CASE("Chance that shows only in a destroy is no fault of the lowering", "[lower][elsewhere]") {
    const lower::LoweredFile file = CppFolder{R"(#include <unistd.h>
#include "kit.hpp"
struct Job { bool is_done = false; ~Job() { if (!is_done) say(getpid()); } };
Task work() { Job job; co_await Later{1}; co_return job.is_done = true; }
int main() { run(work()); }
)"}
                                        .lowered();
    CHECK_THAT(verdict_of(file),
               Catch::Matchers::StartsWith(
                   "UNCHECKED, because the program does not do the same in every run"));
}

TEST_CASE("A thread that polls does not stop the check, and hides no fault", "[lower][elsewhere]") {
    // The process id stands in for the wait, so that no two runs poll equally often.
    const CppFolder folder{R"(#include <random>
#include <thread>
#include <unistd.h>
#include "kit.hpp"
void poll() {}
Task work() { co_await Later{1}; co_return std::random_device{}() % 1'000'000'000; }
int main() {
    const std::jthread worker{[] { for (int i = getpid() % 100'000; i >= 0; --i) poll(); }};
    run(work());
}
)"};
    const lower::LoweredFile file = folder.lowered();
    CHECK_THAT(verdict_of(file), Catch::Matchers::StartsWith("CHECKED"));
    CHECK_THAT(joined(file.remarks, " "),
               ContainsSubstring("It reads std::random_device, so") &&
                   ContainsSubstring("How often it calls poll changes") &&
                   ContainsSubstring("the two programs also printed the same"));

    const auto skip = [](std::string& code) { replace_all(code, "awaiter_1.await_resume();", ""); };
    CHECK_THAT(verdict_of(folder.lowered(skip)),
               !Catch::Matchers::StartsWith("CHECKED") &&
                   ContainsSubstring("the original has 1 call of Later::await_resume, and the "
                                     "lowered program has 0"));
}

TEST_CASE("The author's classes may be named as the lowering's are", "[lower][elsewhere]") {
    const lower::LoweredFile file = CppFolder{R"(#include "kit.hpp"
struct Frame { Frame() {} ~Frame() {} void resume() {} };
struct Guard { ~Guard() {} };
struct Guards { void add() const {} };
Task work() { const Noisy noisy; co_return co_await Later{1}; }
int main() { run(work()); }
)"}
                                        .lowered();
    CHECK_THAT(verdict_of(file), Catch::Matchers::StartsWith("CHECKED"));
}

TEST_CASE("A frame's size may be printed as it is freed", "[lower][elsewhere]") {
    const lower::LoweredFile file = CppFolder{R"(#include "kit.hpp"
struct Job {
    struct promise_type {
        static void* operator new(std::size_t bytes) { return ::operator new(bytes); }
        static void operator delete(void* frame, std::size_t bytes) {
            std::printf("freed %zu\n", bytes);
            ::operator delete(frame);
        }
        Job get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
};
Job work() {
    char dead[64]{1};
    say(dead[0]);
    co_await Later{1};
}
int main() { work(); waiting.resume(); }
)"}
                                        .lowered();
    CHECK_THAT(verdict_of(file),
               Catch::Matchers::StartsWith("CHECKED") && !ContainsSubstring("not compared"));
    CHECK_THAT(file.remarks.at(0), ContainsSubstring("It prints the size of a frame"));
}

TEST_CASE("The parameter of a constructor cannot be kept, and that is no pass if it shows",
          "[lower][elsewhere]") {
    const lower::LoweredFile file = CppFolder{R"(#include "kit.hpp"
struct Wait : Later { explicit Wait(Noisy noisy) : Later{noisy.id} {} };
Task work() { co_return say(co_await Wait{Noisy{1}}); }
#include <string>
struct Read : Later { explicit Read(std::string) : Later{1} {} };
Task take(std::string) { co_return 0; }
Task library_object() { co_return co_await take("a") + co_await Read{"b"}; }
int main() { run(work()); }
)"}
                                        .lowered();
    CHECK_THAT(verdict_of(file), ContainsSubstring("DISAGREES") &&
                                     ContainsSubstring(R"("+1 1 -1 = 1" in the original)"));
    CHECK_THAT(file.lowerings[0].cpp->deviations.at(0),
               ContainsSubstring("At line 3, a Noisy is passed by value"));
    // The coroutine empties its parameter, so only the constructor's is named.
    REQUIRE(file.lowerings.at(2).cpp->deviations.size() == 1);
    CHECK_THAT(file.lowerings[2].cpp->deviations[0],
               ContainsSubstring("At line 7, a std::string is passed by value"));
    CHECK_THAT(file.program, ContainsSubstring(R"(take("a"))"));
}

TEST_CASE("Calls that are left out are not counted as compared", "[lower][elsewhere]") {
    const lower::LoweredFile file = CppFolder{R"(#include "kit.hpp"
struct Quiet { Quiet() {} ~Quiet() {} };
struct Wait : Later { explicit Wait(Quiet) : Later{1} {} };
Task work() { co_return co_await Wait{Quiet{}}; }
int main() { const Quiet many[1000]; run(work()); }
)"}
                                        .lowered();
    CHECK_THAT(verdict_of(file), Catch::Matchers::StartsWith("CHECKED"));
    CHECK_THAT(joined(file.remarks, " "), ContainsSubstring("destructors of Quiet were left out"));
    CHECK(file.lowerings.at(0).cpp->proof.calls < 1000);
}

TEST_CASE("An effect that crashes is not said to differ in where its code lies",
          "[lower][elsewhere]") {
    needs_clang();
    const Folder folder;
    folder.write("crash.cpp", R"(#include "tools/entry/entry.hpp"
using namespace tracecmp::generator;
int* volatile nowhere = nullptr;
std::generator<Wait> crash(Behaviour&) { co_yield next_frame(); *nowhere = 1; }
TRACECMP_EFFECT(crash)
)");
    CHECK_THAT(folder.tracecmp({"lower", "crash.cpp", "--width", "400"}).out,
               ContainsSubstring("Both died (Segmentation fault)"));
}

TEST_CASE("Only what cannot be the same is left out of a comparison", "[lower][cpp]") {
    const auto printing = [](std::string text, std::vector<std::uint64_t> sizes = {}) {
        return prove::Behaviour{.allocations = std::move(sizes), .output = std::move(text)};
    };
    CHECK(compare(printing("at 0x7ffd0a1b2c30\n"), printing("at 0x1c2e2b0\n")).has_other_addresses);
    CHECK_FALSE(compare(printing("mask 0xff\n"), printing("mask 0xfe\n")).difference.empty());
    CHECK_FALSE(
        compare(printing("sum 0xdeadbeef\n"), printing("sum 0xdeadbeee\n")).difference.empty());
    CHECK(compare(printing("40 bytes\n", {40}), printing("48 bytes\n", {48})).has_other_sizes);
    CHECK_FALSE(compare(printing("40 bytes, 1\n", {40}), printing("48 bytes, 2\n", {48}))
                    .difference.empty());
    CHECK_FALSE(compare(printing("a\nb\n"), printing("b\na\n")).difference.empty());
    CHECK(compare(printing("a\nb\n"), printing("b\na\n"), {.has_any_order = true})
              .difference.empty());
    CHECK(compare(printing("3 ms\n1\n"), printing("4 ms\n1\n"), {.varying_output = {0}})
              .difference.empty());
    CHECK(compare(printing("0.0002 s\n"), printing("9.5e-05 s\n"), {.varying_output = {0}})
              .difference.empty());
    CHECK_FALSE(compare(printing("3 ms\n1\n"), printing("4 ms\n2\n"), {.varying_output = {0}})
                    .difference.empty());
    CHECK_FALSE(compare(printing("a\n"), printing("a\nb\n")).difference.empty());
}

} // namespace
} // namespace tracecmp::testing::cpp_check_test
