#include "tools/trace/budget.hpp"

namespace tracecmp::trace {

Budget::Standing Budget::standing_of(const Trace& trace) const {
    if (!is_set()) return Standing::within;
    if (trace.unrecorded.has(Aspect::allocations)) return Standing::unknown;

    // On .NET an entry is all the objects of a step, so its count is only a lower bound.
    const Tally spent = trace.while_running.total();
    if ((allocations && spent.count > *allocations) || (bytes && spent.bytes > *bytes))
        return Standing::over;
    const bool lacks_count = allocations && !trace.counts_allocations() && spent.bytes > 0;
    return lacks_count || trace.failed() ? Standing::unknown : Standing::within;
}

} // namespace tracecmp::trace
