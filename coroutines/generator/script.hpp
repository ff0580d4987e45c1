// The one header that a port of a Unity script includes, if its coroutines are std::generators.
#pragma once

#include <generator>
#include <source_location>
#include <utility>

#include "coroutines/generator/runner.hpp"
#include "coroutines/unity/coroutine_script.hpp"
#include "coroutines/unity/language/sequence.hpp"
#include "coroutines/unity/unity.hpp"

namespace tracecmp::generator::port {

using namespace unity;

// NOLINTBEGIN(misc-unused-using-decls): they are for the port.
using generator::end_of_frame;
using generator::fixed_update;
using generator::next_frame;
using generator::realtime_seconds;
using generator::seconds;
using generator::until;
using generator::Wait;
// NOLINTEND(misc-unused-using-decls)

using String = BasicString<OwnedText>;
using IEnumerator = BasicEnumerator<std::generator<Wait>>;
using YieldInstruction = BasicInstruction<Seconds, FixedUpdate, EndOfFrame>;
using Coroutine = YieldInstruction;
using MonoBehaviour = CoroutineScript<Runner, std::generator<Wait>, YieldInstruction>;
using Game = BasicScene<Runner>;

/// WaitWhile.
auto as_long_as(auto goes_on) {
    return until([goes_on = std::move(goes_on)] { return !goes_on(); });
}

/// A temporary of the co_yield, which keeps the condition alive while the Wait points to it.
struct KeptWait {
    YieldInstruction instruction;
    std::source_location where;

    operator Wait() const;
};

/// `yield return variable`
inline KeptWait wait_for(YieldInstruction instruction,
                         std::source_location where = std::source_location::current()) {
    return {std::move(instruction), where};
}
inline std::generator<Wait> wait_for(const IEnumerator& child) { return child; }

inline KeptWait::operator Wait() const {
    const auto& what = instruction.what;
    if (const auto* wait = std::get_if<Seconds>(&what)) return {*wait, where};
    if (const auto* wait = std::get_if<FixedUpdate>(&what)) return {*wait, where};
    if (const auto* wait = std::get_if<EndOfFrame>(&what)) return {*wait, where};
    if (const auto* other = std::get_if<engine::CoroutineId>(&what)) return {*other, where};
    if (const auto* condition = std::get_if<YieldInstruction::SharedCondition>(&what))
        return {**condition, where};
    return {NextFrame{}, where};
}

} // namespace tracecmp::generator::port
