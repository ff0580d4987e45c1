// This side of the C# host, tools/csharp/host. The host and the UnityEngine stand-in are embedded
// as source, and built into the cache for each runtime on first need. docs/internals/host.md has
// the protocol.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/csharp/runtime.hpp"
#include "tools/process/child_run.hpp"
#include "tools/process/run.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::csharp {

enum class Optimize : std::uint8_t { on, off };

/// What the user has said about how to compile and run C#.
struct Options {
    Optimize optimize = Optimize::on;
    std::optional<Runtime> runtime;
    /// Whether each of Roslyn's errors is a CompileError. Otherwise a script runs without the code
    /// that has them, since most are only names from the rest of its project.
    bool refuses_errors = false;
};

/// Holds host.dll and UnityEngine.dll, and for Mono the profiler's module.
const std::filesystem::path& host_folder(Runtime runtime);

/// One of the catalog's folders of C#, such as lowered/csharp/effects, as one assembly. If it
/// is to be timed, its async methods have no hooks.
std::filesystem::path catalog_assembly(const std::filesystem::path& folder, Runtime runtime,
                                       Optimize optimize, bool is_timed);

/// rehearsal/Rehearsal.cs, compiled as a program with hooks.
std::filesystem::path rehearsal_assembly(Runtime runtime);

/// It still lacks its "output".
trace::Json compile_request(Runtime runtime, const std::vector<std::string>& sources,
                            Optimize optimize);

/// A request of that command with the scenario's keys filled in.
trace::Json host_request(const std::string& command, const std::filesystem::path& assembly,
                         const trace::Scenario& scenario);

process::Launch host_launch(Runtime runtime, const trace::Json& request);

/// The replies of the first try in which the host gives an answer or names an error. Throws Trouble
/// if it dies every time.
std::vector<trace::Json> replies_of(const process::Launch& launch, int tries);

/// Runs the host to its end, and gives its replies. The last may be an error. Throws Trouble if
/// the host fails without one.
std::vector<trace::Json> replies_of_host(Runtime runtime, const trace::Json& request);

/// The same, but throws Trouble for an error too.
std::vector<trace::Json> ask_host(Runtime runtime, const trace::Json& request);

/// The host compiles copies of the sources. This gives the path that a user knows a copy by.
using OriginalPath = std::function<std::string(const std::string& copy)>;

/// Starts the host on a request to trace.
std::unique_ptr<process::Run> start_host(const RuntimeChoice& choice, const trace::Json& request,
                                         OriginalPath original_path,
                                         const std::vector<std::string>& first_notices = {});

// crash_report.cpp

/// When a script takes the process down, .NET or Mono prints a report, with a stack trace. This
/// takes the cause from that report, and leaves the report out of what the script has printed.
process::Fault without_crash_report(process::Fault fault);

} // namespace tracecmp::csharp
