// A saved trace, as something that can be compared.
#pragma once

#include "tools/trace/run.hpp"

namespace tracecmp::subjects {

/// Gives the same frames again in any scenario, up to its frame limit.
trace::Subject saved_subject(trace::Trace trace);

} // namespace tracecmp::subjects
