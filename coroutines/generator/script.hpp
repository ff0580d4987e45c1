// The one header that a port of a Unity script includes, if its coroutines are std::generators.
#pragma once

#include <generator>
#include <optional>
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

/// See resumable.hpp. The relay yields the very Wait that the body has yielded.
struct GeneratorSteps {
    std::generator<Wait> body;
    std::optional<std::ranges::iterator_t<std::generator<Wait>>> position = std::nullopt;

    Stepped step();
    // A template, so that only a port that needs it has this coroutine.
    template <class Self> static std::generator<Wait> relay(Turns<Self> turns) {
        while (turns.step()) co_yield **turns->position;
    }
};
using Resumable = BasicResumable<std::generator<Wait>, GeneratorSteps>;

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
KeptWait wait_for(YieldInstruction instruction,
                  std::source_location where = std::source_location::current());

/// `yield return child`, for an IEnumerator in a variable. A null one is the next frame.
struct KeptChild {
    std::optional<std::generator<Wait>> child;
    std::source_location where;

    operator Wait();
};
KeptChild wait_for(const IEnumerator& child,
                   std::source_location where = std::source_location::current());
template <class Steps>
KeptChild wait_for(const BasicResumable<std::generator<Wait>, Steps>& child,
                   std::source_location where = std::source_location::current()) {
    if (!child) return {std::nullopt, where};
    return {child.operator std::generator<Wait>(), where};
}

} // namespace tracecmp::generator::port
