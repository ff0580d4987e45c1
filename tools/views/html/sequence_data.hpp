#pragma once

#include "tools/trace/json.hpp"

namespace tracecmp::views {

/// The rows of a trace's story, with what the sequence diagram draws beside each. page/sequence.js
/// describes them. Null if the trace has no events.
trace::Json sequence_data(const trace::Trace& trace);

} // namespace tracecmp::views
