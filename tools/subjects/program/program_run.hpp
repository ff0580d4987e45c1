// Runs a watched child to its end, or to a limit.
#pragma once

#include <functional>

#include "tools/process/child_run.hpp"
#include "tools/subjects/program/event_log.hpp"

namespace tracecmp::subjects {

struct WatchedRun {
    EventLog log;
    /// Empty if tracecmp ended it, because the log had reached a limit.
    std::optional<process::Exit> exit;
    /// What it wrote to its standard error stream.
    std::string errors;
};

WatchedRun run_watched(process::Launch launch, EventLog log);

/// Says why the child died, given what can be told from outside and its reply with a "fault". An
/// empty cause means that it came to its end.
using FaultReader = std::function<process::Fault(process::Fault, const trace::Json&)>;

/// The whole run of a program, with its steps, its outcome and its remarks. Its totals are not
/// filled in.
trace::Trace trace_program(const trace::Identity& program, WatchedRun run,
                           const FaultReader& read_fault);

/// If the program ended without an event, adds a remark that begins with `why`.
void remark_if_uneventful(trace::Trace& trace, std::string_view why);

} // namespace tracecmp::subjects
