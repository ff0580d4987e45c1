#pragma once

namespace tracecmp::inspect {

/// From now on a fatal signal first replies to the parent with {"fault", "addresses"}: what kind of
/// fault it was, and the calls that led to it, innermost first. Call it on the main thread.
void report_fatal_signals();

} // namespace tracecmp::inspect
