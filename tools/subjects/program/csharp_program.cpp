#include "tools/subjects/program/programs.hpp"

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

    const auto start = [=](const trace::Scenario& scenario) {
        trace::Json request = csharp::host_request("run", compiled.assembly, scenario);
        request["mark"] = reply_mark;
        if (options.coroutine) request["coroutine"] = *options.coroutine;
        const auto read_fault = [](const process::Fault& plain, const trace::Json& /*reply*/) {
            return plain.cause.empty() ? plain : csharp::without_crash_report(plain);
        };
        trace::Trace trace =
            trace_program(identity,
                          run_watched(csharp::host_launch(compiled.choice.runtime, request),
                                      {EventLog::Framing::by_resume, scenario}),
                          read_fault);

        for (trace::Frame& frame : trace.frames) frame.unrecorded.add(trace::Aspect::allocations);
        remark_if_uneventful(trace,
                             outline.has_yield ? "It called no iterator" : "It has no iterator");
        if (options.project)
            trace.notices.insert(trace.notices.begin(),
                                 {project::files_taken(*options.project, *compiled.replies)});
        return trace;
    };
    return {identity, start};
}

} // namespace tracecmp::subjects
