// How a run is watched from outside, so that an effect holds no tracing calls.
#pragma once

#include <cstdint>
#include <source_location>
#include <string_view>

#include "coroutines/engine/coroutine_id.hpp"
#include "coroutines/engine/log_level.hpp"

namespace tracecmp::engine {

/// Where a coroutine stands after a step.
enum class StepResult : std::uint8_t { suspended, finished, threw, stopped };

enum class WaitKind : std::uint8_t {
    next_frame,
    seconds,
    fixed_update,
    end_of_frame,
    condition,
    coroutine, ///< `yield return StartCoroutine(Child())`
    child,     ///< `yield return Child()`
};

struct Suspension {
    WaitKind wait = WaitKind::next_frame;
    std::source_location where{}; ///< Line 0 if the routine cannot tell.
    float seconds = 0.0f;
    CoroutineId awaited{};
    /// Of a condition: whether it waits for real time to pass.
    bool is_timed = false;
};

/// A step is one run of a coroutine, from where it was suspended to where it next suspends or
/// ends. Steps nest, because starting a coroutine runs its first step at once.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void step_began(CoroutineId id) = 0;
    /// The innermost step is about to end in this wait.
    virtual void suspending(const Suspension& suspension) = 0;
    /// `body` is the routine's address(), valid during this call.
    virtual void step_ended(StepResult result, const void* body) = 0;
    /// The step that has just ended suspended, and asked for no wait. No one will resume `id`.
    virtual void left_waiting(CoroutineId /*id*/) {}
    /// Once per coroutine, in or out of a step. `fate` is never `suspended`.
    virtual void coroutine_ended(CoroutineId id, StepResult fate) = 0;
    virtual void logged(std::string_view text, LogLevel level) = 0;
};

} // namespace tracecmp::engine
