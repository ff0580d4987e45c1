// The one header that a port of a Unity script includes, if its coroutines are Tasks.
#pragma once

#include <coroutine>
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

/// WaitWhile.
auto as_long_as(auto goes_on) {
    return until([goes_on = std::move(goes_on)] { return !goes_on(); });
}

/// An awaiter that is whichever one the instruction holds.
struct KeptWait : std::suspend_always {
    YieldInstruction instruction;

    void await_suspend(Handle waiting, Where where = Where::current()) const {
        Scheduler& scheduler = *waiting.promise().scheduler;
        const auto& what = instruction.what;
        if (const auto* wait = std::get_if<Seconds>(&what))
            scheduler.wait_seconds(wait->duration, where);
        else if (std::holds_alternative<FixedUpdate>(what))
            scheduler.wait_fixed_update(where);
        else if (std::holds_alternative<EndOfFrame>(what))
            scheduler.wait_end_of_frame(where);
        else if (const auto* other = std::get_if<engine::CoroutineId>(&what))
            scheduler.wait_coroutine(*other, where);
        else if (const auto* condition = std::get_if<YieldInstruction::SharedCondition>(&what))
            scheduler.wait_condition(**condition, where);
        else
            scheduler.wait_next_frame(where);
    }
};

/// `yield return variable`
inline KeptWait wait_for(YieldInstruction instruction) { return {{}, std::move(instruction)}; }
inline Task wait_for(const IEnumerator& child) { return child; }

} // namespace tracecmp::awaitable::port
