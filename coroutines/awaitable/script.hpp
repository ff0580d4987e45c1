// The one header that a port of a Unity script includes, if its coroutines are Tasks.
#pragma once

#include <coroutine>
#include <optional>
#include <utility>

#include "coroutines/awaitable/awaiters.hpp"
#include "coroutines/awaitable/runner.hpp"
#include "coroutines/unity/coroutine_script.hpp"
#include "coroutines/unity/language/sequence.hpp"
#include "coroutines/unity/unity.hpp"

namespace tracecmp::awaitable::port {

using namespace unity;

// NOLINTBEGIN(misc-unused-using-decls): they are for the port.
using awaitable::end_of_frame;
using awaitable::fixed_update;
using awaitable::next_frame;
using awaitable::operator co_await;
using awaitable::realtime_seconds;
using awaitable::seconds;
using awaitable::Task;
using awaitable::until;
// NOLINTEND(misc-unused-using-decls)

using String = BasicString<OwnedText>;
using IEnumerator = BasicEnumerator<Task>;
using YieldInstruction = BasicInstruction<Seconds, FixedUpdate, EndOfFrame>;
using Coroutine = YieldInstruction;
using MonoBehaviour = CoroutineScript<Runner, Task, YieldInstruction>;
using Game = BasicScene<Runner>;

/// See resumable.hpp. The body's awaiter tells the scheduler what to wait for, so the relay need
/// only suspend.
struct TaskSteps {
    Task body;

    Stepped step(Scheduler& scheduler);
    // A template, so that only a port that needs it has this coroutine.
    template <class Self> static Task relay(Turns<Self> turns) {
        while (turns.step(Game::current().runner)) co_await std::suspend_always{};
    }
};
using Resumable = BasicResumable<Task, TaskSteps>;

/// WaitWhile.
auto as_long_as(auto goes_on) {
    return until([goes_on = std::move(goes_on)] { return !goes_on(); });
}

/// An awaiter that is whichever one the instruction holds.
struct KeptWait : std::suspend_always {
    YieldInstruction instruction;

    void await_suspend(Handle waiting, Where where = Where::current()) const {
        ask(*waiting.promise().scheduler, where);
    }
    void ask(Scheduler& scheduler, Where where) const;
};

/// `yield return variable`
KeptWait wait_for(YieldInstruction instruction);

/// `yield return child`, for an IEnumerator in a variable. A null one is the next frame.
struct KeptChild : std::suspend_always {
    std::optional<Task> child;

    void await_suspend(Handle waiting, Where where = Where::current()) {
        if (child)
            waiting.promise().scheduler->wait_child(*std::move(child), where);
        else
            waiting.promise().scheduler->wait_next_frame(where);
    }
};
KeptChild wait_for(const IEnumerator& child);
template <class Steps> KeptChild wait_for(const BasicResumable<Task, Steps>& child) {
    return child ? KeptChild{{}, child.operator Task()} : KeptChild{};
}

} // namespace tracecmp::awaitable::port
