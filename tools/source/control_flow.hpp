// Which lines lie between two suspensions of a coroutine. A trace has only the two ends of a step,
// so the way from one to the other is read from the statements, in C++ and C# alike.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "tools/trace/trace.hpp"

namespace tracecmp::source {

/// What a trace knows about the way that one step took.
struct StepEnds {
    enum class Stop : std::uint8_t {
        suspended,
        returned,
        unknown, ///< As when it threw: it may have ended at any line that it could come to.
    };

    /// Its function is found by this name if the step has neither line.
    std::string coroutine;
    /// The line at which it was suspended before; 0 in its first step.
    int from = 0;
    /// What a state machine's `state` held then.
    int state = 0;
    Stop stop = Stop::suspended;
    /// The line at which it suspended, if it did.
    int to = 0;

    bool operator==(const StepEnds&) const = default;
};

/// The lines of the coroutine's own function that are on some way between those ends, in order. No
/// condition is evaluated and no call is followed, so a line that is given need not have run. Empty
/// if the text shows no such way.
///
/// A way never passes the yield of a value. It can pass an await, whose operand may have been
/// ready, unless that is in one of the lines of `sure_awaits`.
std::vector<int> lines_between(const trace::Identity& run, const StepEnds& step,
                               const std::set<int>& sure_awaits = {});

} // namespace tracecmp::source
