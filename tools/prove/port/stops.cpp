// Unity skips the finally blocks of a coroutine that it stops, and a port's guards run them. To
// tell whether that is why a port has diverged, it is run again with its guards told to skip them.
#include "tools/prove/port/port_proof.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "tools/catalog/known_difference.hpp"
#include "tools/subjects/lockstep.hpp"

namespace tracecmp::prove {
namespace {

bool has_stop_by(int frame, const trace::Trace& script) {
    return std::ranges::any_of(script.frames | std::views::take(frame),
                               [](const trace::Frame& it) { return !it.stopped.empty(); });
}

} // namespace

bool explain_stops(trace::Comparison& comparison, const std::vector<subjects::Subject>& subjects,
                   Rehearsal& rehearsal) {
    trace::Scenario as_in_unity = comparison.scenario;
    as_in_unity.skips_finally_on_stop = true;
    std::size_t wholly_explained = 0;
    for (trace::Divergence& divergence : comparison.divergences) {
        if (!has_stop_by(divergence.frame, *rehearsal.trace_of(comparison.scenario))) continue;
        const trace::Comparison again =
            subjects::compare({subjects[divergence.against], subjects[divergence.variant]},
                              as_in_unity, subjects::Keep::totals_only, comparison.criteria);
        const bool is_gone =
            again.equivalent() || again.divergences.front().frame > divergence.frame;
        if (again.failed() || !is_gone) continue;

        divergence.explanation = catalog::stop_runs_destructors(divergence.frame).explanation;
        if (again.equivalent()) {
            ++wholly_explained;
        } else {
            const trace::Divergence& next = again.divergences.front();
            divergence.explanation +=
                fmt::format(" Even with those blocks skipped, the two differ in {} in frame {}.",
                            next.field, next.frame);
        }
    }
    return wholly_explained == comparison.divergences.size();
}

} // namespace tracecmp::prove
