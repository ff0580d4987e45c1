#include "tools/prove/coroutines/recording.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <memory>
#include <ranges>
#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "tools/process/child_run.hpp"
#include "tools/process/scratch_folder.hpp"
#include "tools/record/calls/readings.hpp"
#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::prove {
namespace {

namespace fs = std::filesystem;
using calls::Log;
using calls::Record;
using process::Exit;

/// A program that keeps making calls is given so many times the limit on silence.
constexpr double silences_for_a_run = 4.0;

void write_plan(const RecordingPlan& plan, const CallNames& names, const fs::path& file) {
    const std::vector<calls::Function>& functions = names.functions_of(plan.program);
    if (functions.size() > Log::most_functions)
        throw Trouble{"the program has more than {} functions to watch", Log::most_functions};
    const auto log = std::make_unique<Log>();
    log->trials = plan.trials;
    log->function_count = functions.size();
    log->trial_count = plan.listed_trials.size();
    std::ranges::copy(functions, log->functions.begin());
    std::ranges::copy(plan.listed_trials, log->listed_trials.begin());
    write_file(file, {reinterpret_cast<const char*>(log.get()),
                      offsetof(Log, functions) + functions.size() * sizeof(calls::Function)});
    resize_file(file, sizeof(Log));
}

/// A program that is still at work when it passes a limit on its output is ended with this signal.
/// One that passes the limit on its calls or its time is taken to have been ended likewise.
constexpr Exit endless{Exit::Kind::signalled, SIGXFSZ};

void note_ending(Exit exit, Behaviour& behaviour) {
    behaviour.is_cut_off = exit.kind == Exit::Kind::timed_out ||
                           (exit.kind == Exit::Kind::signalled && exit.code == SIGXFSZ);
    behaviour.ending = exit.kind == Exit::Kind::exited
                           ? fmt::format("ended with status {}", exit.code)
                           : fmt::format("died ({})", process::cause_of(exit));
    behaviour.has_succeeded = exit.succeeded();
    behaviour.has_crashed =
        exit.kind == Exit::Kind::signalled && (exit.code == SIGSEGV || exit.code == SIGBUS);
    behaviour.has_hung = exit.kind == Exit::Kind::timed_out;
    if (behaviour.is_cut_off) behaviour.ending = behaviour.has_hung ? "hung" : "did not end";
}

/// Leaves out what describes a frame, and not what the effect does: its size, and the name and the
/// fields that are read from a compiler's debug information about it.
std::string without_frames(const std::string& reply) {
    trace::Json json = trace::parse_json(reply);
    if (!json.is_object()) return reply + '\n';
    json.erase("allocations");
    json.erase("leaked");
    json.erase("addresses"); // Those of a crash, which no two builds share.
    if (json.contains("steps")) {
        for (trace::Json& step : json["steps"]) {
            step.erase("coroutine");
            step.erase("fields");
        }
    }
    return trace::json_text(json) + '\n';
}

Exit run_with_limits(const process::Launch& launch, std::string& frames) {
    using Clock = std::chrono::steady_clock;
    const process::Limits limits = process::effect_limits();
    const auto deadline = Clock::now() + limits.silence * silences_for_a_run;
    process::ChildProcess child{launch};
    while (const std::optional<std::string> line = child.read_line(limits)) {
        if (!line->empty()) frames += without_frames(*line);
        if (Clock::now() > deadline) return endless;
    }
    return child.exit();
}

std::string text_if_any(const fs::path& file) { return exists(file) ? read_file(file) : ""; }

void read_record(const Record& record, const CallNames& names, const fs::path& folder,
                 Recording& recording) {
    const Suspension where{record.subject, record.state};
    if ((record.is_of_trial || record.kind == Record::Kind::trial_end) && recording.trials.empty())
        return;
    switch (record.kind) {
    case Record::Kind::call:
    case Record::Kind::allocation: {
        if (record.subject >= names.names.size()) return; // The program has written over the log.
        Behaviour& behaviour =
            record.is_of_trial ? recording.trials.back().behaviour : recording.behaviour;
        const std::string& name = names.names[record.subject];
        const bool allocates = record.kind == Record::Kind::allocation;
        behaviour.calls.push_back({name, allocates ? 0 : record.value});
        if (allocates) behaviour.allocations.push_back(record.value);
        return;
    }
    case Record::Kind::begun: recording.frame_bytes[record.subject] = record.value; return;
    case Record::Kind::suspended: recording.suspensions.insert(where); return;
    case Record::Kind::destroyed: recording.destroyed.insert(where); return;
    case Record::Kind::trial: recording.trials.push_back({where, record.value}); return;
    case Record::Kind::trial_end: {
        Behaviour& behaviour = recording.trials.back().behaviour;
        const int status = static_cast<int>(record.value);
        Exit exit{Exit::Kind::exited, WEXITSTATUS(status)};
        if (WIFSIGNALED(status))
            exit = {WTERMSIG(status) == SIGALRM ? Exit::Kind::timed_out : Exit::Kind::signalled,
                    WTERMSIG(status)};
        note_ending(exit, behaviour);
        behaviour.output = text_if_any(folder / fmt::format("trial-{}", recording.trials.size()));
        return;
    }
    }
}

} // namespace

Recording record(const RecordingPlan& plan, const std::vector<std::string>& arguments,
                 const CallNames& names) {
    const process::ScratchFolder scratch;
    const fs::path& folder = scratch.path();
    write_plan(plan, names, folder / "log");
    write_file(folder / calls::clock_files.replayed, plan.replay.times);
    write_file(folder / calls::random_files.replayed, plan.replay.random);
    process::Launch launch{
        .arguments = {plan.program},
        .environment = {{calls::folder_variable, folder},
                        {"ASAN_OPTIONS", "detect_leaks=0:alloc_dealloc_mismatch=0"}}};
    launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());

    Recording recording;
    Behaviour& behaviour = recording.behaviour;
    const Exit exit = run_with_limits(launch, behaviour.frames);
    const std::string bytes = read_file(folder / "log");
    const auto& log = *reinterpret_cast<const Log*>(bytes.data());
    note_ending(log.call_count == Log::most_calls ? endless : exit, behaviour);
    behaviour.call_count = log.call_count;
    behaviour.call_hash = log.call_hash;
    for (const auto& [planned, counted] :
         std::views::zip(names.functions_of(plan.program), log.functions)) {
        if (counted.calls > 0) behaviour.counts[names.names[planned.name]] += counted.calls;
    }
    behaviour.has_threads = log.has_threads;
    behaviour.output = text_if_any(folder / "out");
    behaviour.errors = text_if_any(folder / "err");
    recording.readings = {text_if_any(folder / calls::clock_files.written),
                          text_if_any(folder / calls::random_files.written)};
    for (const Record& one :
         std::span{log.records.data(), std::min(log.record_count, log.records.size())})
        read_record(one, names, folder, recording);
    return recording;
}

} // namespace tracecmp::prove
