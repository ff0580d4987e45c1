#include "tools/trace/budget.hpp"

namespace tracecmp::trace {

Budget::Standing Budget::standing_of(const Trace& trace) const {
    if (!is_set()) return Standing::within;
    if (trace.unrecorded.has(Aspect::allocations)) return Standing::unknown;

    // On .NET an entry is all the objects of a step, so its count is only a lower bound. A call
    // that allocates in Unity makes at least one object, and at least one byte.
    const std::int64_t calls = count_of(trace.allocating_calls());
    const Tally least = trace.while_running.total() + Tally{calls, calls};
    if ((allocations && least.count > *allocations) || (bytes && least.bytes > *bytes))
        return Standing::over;
    return doubt_about(trace).empty() ? Standing::within : Standing::unknown;
}

std::string Budget::doubt_about(const Trace& trace) const {
    if (trace.failed()) return "did not run to its end";
    if (trace.unrecorded.has(Aspect::allocations)) return "does not record allocations";
    if (const auto* script = trace.as<ScriptRun>();
        script != nullptr && !script->unmeasured.empty())
        return "may allocate more than the run shows: " + script->unmeasured;
    if (trace.outcome == Outcome::threw) return "was not run in full: its coroutine threw";
    if (trace.frame_count < 2 && trace.still_running) return "was not run past its first frame";
    if (allocations && !trace.counts_allocations() && trace.while_running.total().bytes > 0)
        return "ran on .NET, which counts bytes and not objects; use --max-bytes or --runtime "
               "unity";
    if (!trace.allocating_calls().empty())
        return "makes calls that allocate in Unity, by an amount that is not known";
    return {};
}

} // namespace tracecmp::trace
