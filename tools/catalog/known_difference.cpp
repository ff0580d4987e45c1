#include "tools/catalog/known_difference.hpp"

#include <algorithm>
#include <utility>

namespace tracecmp::catalog {
namespace {

using trace::Scenario;

/// Whether the effect gets to take its step in `frame`. A stop comes in Update: after the start in
/// frame 1, and before the step in any later frame.
bool reaches(const Scenario& scenario, int frame) {
    const bool stopped = frame > 1 && scenario.stop_at && *scenario.stop_at <= frame;
    return frame <= scenario.frame_limit && !stopped;
}

std::function<bool(const Scenario&)> is_stopped_by(int last_frame) {
    return [last_frame](const Scenario& scenario) {
        return scenario.stop_at && *scenario.stop_at <= std::min(last_frame, scenario.frame_limit);
    };
}

} // namespace

KnownDifference functor_ends_early() {
    return {.variants = {"functor"},
            .shows_in = [](const Scenario& scenario) { return reaches(scenario, 9); },
            .explanation =
                "The functor reports \"done\" together with its last rotation, while the "
                "coroutine yields after it and ends a frame later.",
            .culprit_path = "lowered/functor/time_warp.cpp",
            .culprit_code = "return ++count_ == 4;"};
}

KnownDifference eager_runner_steps_twice() {
    return {.variants = {"eager-runner"},
            .shows_in = [](const Scenario& /*scenario*/) { return true; },
            .explanation =
                "begin() already runs a generator to its first co_yield, so the runner's "
                "++ in the same frame is a second step.",
            .culprit_path = "coroutines/generator/eager/runner.hpp",
            .culprit_code = "effects_.back().begin()"};
}

KnownDifference stop_runs_destructors(int last_frame) {
    return {.variants = {"generator", "awaitable", "elements-of"},
            .shows_in = is_stopped_by(last_frame),
            .explanation = "Unity stops a coroutine without calling Dispose, so its finally blocks "
                           "never run, while destroying a C++ frame runs its destructors."};
}

KnownDifference elements_of_costs_no_frame() {
    return {.variants = {"elements-of"},
            .shows_in = [](const Scenario& scenario) { return reaches(scenario, 4); },
            .explanation = "With elements_of, a child that never yields costs its parent nothing, "
                           "while in Unity it costs a frame."};
}

KnownDifference elements_of_rethrows() {
    return {.variants = {"elements-of"},
            .shows_in = [](const Scenario& scenario) { return reaches(scenario, 2); },
            .explanation =
                "With elements_of, a child's exception unwinds its parent, while in Unity "
                "the parent never resumes and never cleans up."};
}

KnownDifference char_is_a_byte() {
    return {.variants = {"generator", "awaitable"},
            .shows_in =
                [](const Scenario& scenario) {
                    const auto set = scenario.parameters.find("message");
                    if (set == scenario.parameters.end()) return false;
                    const std::string& message = set->second;
                    const auto beyond_ascii = std::ranges::find_if(
                        message, [](unsigned char byte) { return byte >= 0x80; });
                    return beyond_ascii != message.end() &&
                           reaches(scenario, 1 + static_cast<int>(beyond_ascii - message.begin()));
                },
            .explanation = "A C# char is a UTF-16 unit and a C++ char is one byte of UTF-8, so a "
                           "letter beyond ASCII takes C++ more frames."};
}

KnownDifference await_costs_no_frame() {
    return {.variants = {"async"},
            .shows_in = [](const Scenario& scenario) { return reaches(scenario, 4); },
            .explanation = explanation_of(trace::AsyncRule::free_await)};
}

KnownDifference await_rethrows() {
    return {.variants = {"async"},
            .shows_in = [](const Scenario& scenario) { return reaches(scenario, 2); },
            .explanation = explanation_of(trace::AsyncRule::unwinding)};
}

KnownDifference cancelling_runs_finally(int last_frame) {
    return {.variants = {"async"},
            .shows_in = is_stopped_by(last_frame),
            .explanation = explanation_of(trace::AsyncRule::finally)};
}

KnownDifference cancelling_reaches_the_child() {
    return {.variants = {"async"},
            .shows_in = is_stopped_by(2),
            .explanation =
                "Stopping a coroutine leaves a child that it has started running, while "
                "cancelling a wait ends the child that waits there, and its parent too."};
}

std::string explanation_of(trace::AsyncRule rule) {
    using enum trace::AsyncRule;
    switch (rule) {
    case outlives:
        return "Destroy and SetActive(false) stop a coroutine, while an async method outlives "
               "both. "
               "To end it with its object, give its waits destroyCancellationToken, or a token "
               "that "
               "OnDisable cancels.";
    case finally:
        return "Cancelling an async method throws at its await, so its finally blocks run, while "
               "Unity stops a coroutine without running them.";
    case unwinding:
        return "An await throws a child's exception again in its parent, and that is logged only "
               "if "
               "it leaves an async void method. A coroutine's exception is logged at once, and its "
               "parent never resumes and never cleans up.";
    case silent_exception:
        return "Unity logs a coroutine's exception. That of an async method waits in its Task or "
               "Awaitable, and is lost if nothing awaits that.";
    case free_await:
        return "An await of something that is already complete goes on at once, while a coroutine "
               "loses a frame to a child that never yields, or to a condition that already holds.";
    case same_frame_yield:
        return "Task.Yield resumes in the tasks phase, which may still be to come in the same "
               "frame. `yield return null` and Awaitable.NextFrameAsync always wait for the next.";
    case real_time:
        return "Task.Delay counts real time, while WaitForSeconds and "
               "Awaitable.WaitForSecondsAsync "
               "count game time, which follows Time.timeScale.";
    case task_phase:
        return "A Task resumes in another phase: Unity runs what is posted to its synchronization "
               "context after the coroutines, and that includes the exception of an async void "
               "method.";
    }
    std::unreachable();
}

} // namespace tracecmp::catalog
