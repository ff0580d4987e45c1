#include "tools/subjects/program/programs.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/csharp/host.hpp"
#include "tools/project/project_scripts.hpp"
#include "tools/source/script_outline.hpp"
#include "tools/subjects/program/program_run.hpp"
#include "tools/support/reply.hpp"

namespace tracecmp::subjects {

Subject csharp_program(const std::vector<std::filesystem::path>& files,
                       const ScriptOptions& options) {
    const source::ScriptOutline outline = source::outline_of(files.front());
    const CompiledScript compiled =
        compile_script(files, options, outline.is_program() ? Output::program : Output::iterators);
    const trace::Identity identity{files.front().filename(), trace::Style::csharp, compiled.source};

    const bool is_async = std::ranges::any_of(
        files, [](const auto& file) { return source::outline_of(file).is_async; });

    const auto start = [=](const trace::Scenario& scenario) {
        trace::Json request = csharp::host_request("run", compiled.assembly, scenario);
        request["mark"] = reply_mark;
        if (is_async) request["rehearsal"] = csharp::rehearsal_assembly(compiled.choice.runtime);
        if (options.coroutine) request["coroutine"] = *options.coroutine;
        const auto read_fault = [](const process::Fault& plain, const trace::Json& /*reply*/) {
            return plain.cause.empty() ? plain : csharp::without_crash_report(plain);
        };
        trace::Trace trace =
            trace_program(identity,
                          run_watched(csharp::host_launch(compiled.choice.runtime, request),
                                      {EventLog::Framing::by_resume, scenario}),
                          read_fault);

        std::get<trace::ProgramRun>(trace.kind).counts_objects =
            compiled.choice.runtime == csharp::Runtime::unity;
        remark_if_uneventful(trace, fmt::format("It {} no iterator and no async method",
                                                outline.has_yield || is_async ? "called" : "has"));
        if (options.project)
            trace.notices.insert(trace.notices.begin(),
                                 {project::files_taken(*options.project, *compiled.replies)});
        return trace;
    };
    Subject subject{identity, start};
    subject.diagnostics = compiled.diagnostics;
    return subject;
}

} // namespace tracecmp::subjects
