// Each check compiles a file, so each exercise is a test of its own, and they can run side by side.
#include <map>
#include <memory>
#include <ranges>

#include "coroutines/awaitable/effect.hpp"
#include "coroutines/generator/effect.hpp"
#include "lowered/runtime/effect.hpp"
#include "tests/tools/workshop/learner.hpp"
#include "tools/record/variant_runs.hpp"
#include "tools/workshop/judge.hpp"

namespace tracecmp::testing::exercises_test {
namespace {

using workshop::Mistake;

void fails_then_passes(const std::string& name, const Words& reasons) {
    const Learner learner;
    const Ran as_shipped = learner.types({"check", name});
    CHECK(as_shipped.status == 1);
    for (const std::string& reason : reasons) CHECK_THAT(as_shipped.out, ContainsSubstring(reason));

    learner.writes(name + ".cpp", learner.types({"solution", name}).out);
    const Ran solved = learner.types({"check", name});
    CHECK_THAT(solved.out, ContainsSubstring("SOLVED: " + name));
    CHECK(solved.status == 0);
}

void fails(const std::string& name, const std::string& text, const std::string& reason) {
    const Learner learner;
    learner.writes(name + ".cpp", text);
    const Ran ran = learner.types({"check", name});
    CHECK_THAT(ran.out, ContainsSubstring(reason));
    CHECK(ran.status == 1);
}

TEST_CASE("lower_counter ends at once until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("lower_counter", {"in frame 1, in its lifetime.\n"
                                        "  expected: still running\n  yours:    ended\n"});
}

TEST_CASE("lower_fade ends at once until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("lower_fade", {"in frame 1, in its lifetime", "state=1 <alpha>5__2=1"});
}

TEST_CASE("lower_time_warp does not slide until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("lower_time_warp", {"in frame 2, in its scene.position.\n"
                                          "  expected: (-0.8,0,0)\n  yours:    (-1,0,0)\n"});
}

TEST_CASE("hoist_local drifts after its first yield until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("hoist_local", {"in frame 2, in its scene.position"});
}

TEST_CASE("heartbeat_garbage allocates on its second beat until it is solved",
          "[workshop][elsewhere]") {
    fails_then_passes("heartbeat_garbage", {"in frame 61, in its allocations.\n"
                                            "  expected: 0\n  yours:    1 (WaitForSeconds)\n"});
}

TEST_CASE("functor_to_generator ends a frame early until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("functor_to_generator", {"in frame 9, in its lifetime"});
}

TEST_CASE("runner_steps_twice is a step ahead until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("runner_steps_twice", {"in frame 1, in its scene.position.\n"
                                             "  expected: (-1,0,0)\n  yours:    (-0.8,0,0)\n"});
}

TEST_CASE("dangling_reference is caught by the sanitizer until it is solved",
          "[workshop][elsewhere]") {
    fails_then_passes("dangling_reference",
                      {"a dangling reference", "at dangling_reference.cpp:",
                       "reference parameter `message`", "made in greet at line 19"});
}

TEST_CASE("dangling_capture is caught by the sanitizer until it is solved",
          "[workshop][elsewhere]") {
    fails_then_passes("dangling_capture", {"a dangling reference", "at dangling_capture.cpp:",
                                           "uses its captures", "when countdown returned"});
}

TEST_CASE("next_frame_awaiter fades within one frame until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("next_frame_awaiter",
                      {"in frame 1, in its scene.color", "yours:    (1,1,1,0.09999993)"});
}

TEST_CASE("promise_type lacks a promise's members until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("promise_type", {"does not compile", "promise_type.cpp:", "no member named"});
}

TEST_CASE("lower_finally never shrinks the shield until it is solved", "[workshop][elsewhere]") {
    fails_then_passes("lower_finally", {"in frame 3, in its scene.scale"});
}

TEST_CASE("verify holds for the whole shipped course", "[workshop][elsewhere]") {
    needs_csharp();
    const Ran ran = tracecmp({"workshop", "verify", "builtin"});
    CHECK_THAT(ran.out, ContainsSubstring("\nVERIFIED: ") && ContainsSubstring("in 17 exercises"));
    CHECK(ran.status == 0);
}

TEST_CASE("a Counter that lasts three frames and does not count is wrong", "[workshop]") {
    fails("lower_counter", solution_with("lower_counter", "++count;", ""),
          "in frame 2, in its <count>5__2.\n  expected: 1\n  yours:    0\n");
}

TEST_CASE("a program in place of an effect is blamed, and not the course",
          "[workshop][elsewhere]") {
    fails("lower_counter", "int main() {}", "and it is a program");
}

TEST_CASE("what a wrong attempt prints is shown with its mistake", "[workshop]") {
    fails("lower_counter", solution_with("lower_counter", "++count;", R"(std::puts("got here");)"),
          "got here");
}

TEST_CASE("a local that is declared between two cases is named", "[workshop]") {
    fails("lower_counter", solution_with("lower_counter", "case 1:", "int lost = 0; case 1:"),
          "jump to case label, which crosses the initialization of 'int lost'");
}

TEST_CASE("a Dispose that forgets the inner finally is wrong", "[workshop]") {
    fails("lower_finally", solution_with("lower_finally", "if (state == 2) InnerFinally();", ""),
          "in frame 3 (stop in frame 3), in its scene.scale");
}

TEST_CASE("a promise that swallows the exception is wrong", "[workshop]") {
    fails("promise_type", solution_with("promise_type", "{ throw; }", "{}"),
          "expected: \"jammed\"\n  yours:    \"hit\"");
}

TEST_CASE("a promise that lets its frame free itself is wrong", "[workshop]") {
    fails("promise_type", solution_with("promise_type", "always final", "never final"),
          "(heap-use-after-free): the frame destroyed itself when its body ended, because "
          "final_suspend did not suspend\n");
}

TEST_CASE("an awaiter that queues nothing is told that no one will resume it", "[workshop]") {
    fails(
        "next_frame_awaiter",
        solution_with("next_frame_awaiter", "waiting.promise().scheduler->wait_next_frame();", ""),
        "gets stuck in frame 1.\n  the coroutine suspended, and no one will resume it");
}

TEST_CASE("an origin that is hoisted and never assigned is wrong", "[workshop]") {
    fails("hoist_local", solution_with("hoist_local", "origin = self->transform.position;", ""),
          "in frame 1 (transform.position=2,0,0), in its scene.position");
}

TEST_CASE("a right effect that is no generator does not solve functor_to_generator", "[workshop]") {
    fails("functor_to_generator", shipped_course().exercise("lower_time_warp").solution,
          "must return std::generator<Wait>");
}

class EmptyMachine final : public lowered::StateMachine<"<Run>d__1"> {
public:
    bool MoveNext() override { return false; }
    void Dispose() override {}
    void Reset() override {}
    [[nodiscard]] Object* Current() const override { return nullptr; }
};

std::generator<generator::Wait> empty_generator(generator::Behaviour& /*self*/) { co_return; }
awaitable::Task empty_task(awaitable::Behaviour& /*self*/) { co_return; }

/// What a file of that style becomes once its body is emptied. This one needs no compiling.
subjects::Subject emptied(trace::Style style) {
    return {{.name = "emptied", .style = style}, [style](const trace::Scenario& scenario) {
                if (style == trace::Style::awaitable)
                    return record::run_awaitable(empty_task, scenario);
                if (style != trace::Style::lowered)
                    return record::run_generator(empty_generator, scenario);
                const auto machine = [](auto& /*self*/) { return lowered::make<EmptyMachine>(); };
                return record::run_lowered(machine, scenario, {}, "Emptied");
            }};
}

TEST_CASE("an emptied body solves no exercise on an effect of the catalog", "[workshop]") {
    using enum workshop::WrittenAs;
    const std::map<std::optional<workshop::WrittenAs>, trace::Style> styles{
        {std::nullopt, trace::Style::generator},
        {generator, trace::Style::generator},
        {state_machine, trace::Style::lowered},
        {awaitable, trace::Style::awaitable},
        {own_type, trace::Style::other}};
    for (const workshop::Exercise& exercise : shipped_course().exercises | std::views::take(12)) {
        INFO(exercise.name);
        const subjects::Subject attempt = emptied(styles.at(exercise.written_as));
        const Mistake mistake =
            judge(exercise, exercise.trials.front(), attempt).value_or(Mistake{});
        CHECK(mistake.kind == Mistake::Kind::wrong_frame);
        CHECK(mistake.frame == 1);
    }
}

} // namespace
} // namespace tracecmp::testing::exercises_test
