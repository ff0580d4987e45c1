#pragma once

#include "tools/process/child_run.hpp"

namespace tracecmp::csharp {

/// When a script takes the process down, .NET or Mono prints a report, with a stack trace. This
/// takes the cause from that report, and leaves the report out of what the script has printed.
process::Fault without_crash_report(process::Fault fault);

} // namespace tracecmp::csharp
