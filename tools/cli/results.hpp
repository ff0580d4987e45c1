// What the commands do alike with the result of a job.
#pragma once

#include <algorithm>

#include "tools/cli/output.hpp"
#include "tools/jobs/conclusion.hpp"
#include "tools/jobs/jobs.hpp"

namespace tracecmp::cli {

/// Tells the notices. Then it gives the value, or throws what the job has thrown.
template <class Value> Value unwrap(jobs::Result<Value> result) {
    std::ranges::for_each(result.notices, tell);
    if (!result.value) std::rethrow_exception(result.value.error());
    return std::move(*result.value);
}

/// For a command that does not print the table: tells what that would have said about the runtime,
/// a program's mistakes and its end, and, where it was not kept, the budget.
void tell_caveats(const trace::Comparison& comparison);

Status status_of(const trace::Comparison& comparison);

/// The gravest thing that there is to say. Runs that end alike are equivalent, however they end.
jobs::Conclusion conclusion_of(const trace::Comparison& comparison);

} // namespace tracecmp::cli
