#include "tools/subjects/program/program_run.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "tools/subjects/program/steps.hpp"
#include "tools/support/numbers.hpp"

namespace tracecmp::subjects {
namespace {

using process::Exit;
using trace::Outcome;

/// A program may print or sleep for ever, so its whole run has a limit too: so many frames' time.
constexpr double frame_times_for_a_run = 24.0;

std::string plain_cause(Exit exit) {
    if (exit.kind == Exit::Kind::exited) return {};
    if (exit.kind != Exit::Kind::timed_out) return process::cause_of(exit);
    const double seconds = process::effect_limits().silence.count();
    return fmt::format("it went {:g} s with no event and no printed line, or ran for {:g} s in "
                       "all; if it is only slow, raise TRACECMP_FRAME_SECONDS",
                       seconds, seconds * frame_times_for_a_run);
}

void add_remarks(WatchedRun& run) {
    std::vector<std::string>& remarks = run.log.program.remarks;
    int threads = 0;
    for (const trace::Frame& frame : run.log.frames) {
        for (const trace::Event& event : frame.events) threads = std::max(threads, event.thread);
    }
    if (threads > 1) {
        remarks.emplace_back(
            "Its events come from several threads, so their order can vary from run to run.");
    }
    if (run.log.is_full()) {
        remarks.push_back(fmt::format("It was stopped after {} events and printed lines.",
                                      grouped(EventLog::most_records)));
    }
}

} // namespace

WatchedRun run_watched(process::Launch launch, EventLog log) {
    using Clock = std::chrono::steady_clock;
    launch.answers_on_stdout = true;
    const process::Limits limits = process::effect_limits();
    const auto deadline = Clock::now() + limits.silence * frame_times_for_a_run;

    process::ChildProcess child{launch};
    // The first line is the child's own, and comes before any of the user's code runs.
    process::Limits next{process::time_to_start, limits.resident_bytes};
    while (const std::optional<std::string> line = child.read_line(std::exchange(next, limits))) {
        log.read(*line + '\n');
        const bool is_late = Clock::now() > deadline;
        if (!is_late && !log.is_at_limit()) continue;
        // One that has told its whole story, and is still at work, is taken to be endless.
        const bool has_failed = is_late && !log.is_past_story();
        log.finish(/*is_cut_off=*/true);
        return {std::move(log),
                has_failed ? std::optional{Exit{Exit::Kind::timed_out}} : std::nullopt,
                child.output()};
    }
    log.read(child.unfinished_line());
    log.finish(/*is_cut_off=*/false);
    return {std::move(log), child.exit(), child.output()};
}

trace::Trace trace_program(const trace::Identity& program, const process::Launch& launch,
                           const trace::Scenario& scenario, const FaultReader& read_fault) {
    WatchedRun run = run_watched(launch, {EventLog::Framing::by_resume, scenario});
    add_remarks(run);
    trace::Trace trace{{}, std::move(run.log.ending), std::move(run.log.frames)};
    trace.not_reached = run.log.suspensions.missing_from(program);
    add_steps_from_events(trace.frames);

    process::Fault fault{trace.cause, run.errors};
    if (run.exit && fault.cause.empty())
        fault = read_fault({plain_cause(*run.exit), run.errors}, run.log.fault_line);
    if (!run.exit) {
        trace.outcome = Outcome::frame_limit;
    } else if (const std::string& place = run.log.waits_for_key_at; !place.empty()) {
        trace.outcome = Outcome::frame_limit;
        const std::string why = fmt::format("it was ended at {}, where it waits for a key", place);
        trace.notices.push_back({why});
        trace.left_out.push_back({why});
    } else if (fault.cause.empty()) {
        run.log.program.exit_status = run.exit->code;
    } else {
        const bool is_late = run.exit->kind == Exit::Kind::timed_out;
        trace.outcome = is_late ? Outcome::timed_out : Outcome::crashed;
        trace.cause = fault.cause;
    }
    process::add_printed(fault.printed, trace.notices);
    trace.kind = std::move(run.log.program);
    return trace;
}

void remark_if_uneventful(trace::Trace& trace, std::string_view why) {
    auto& program = std::get<trace::ProgramRun>(trace.kind);
    // The first event of a run is always in its first frame.
    if (program.exit_status && trace.frames.front().events.empty())
        program.remarks.push_back(fmt::format("{}, so there are no events to show.", why));
}

} // namespace tracecmp::subjects
