#include "tools/subjects/program/cpp_program.hpp"

#include <filesystem>

#include "tools/subjects/compiled_cpp.hpp"
#include "tools/subjects/cpp_faults.hpp"
#include "tools/subjects/program/mistakes.hpp"
#include "tools/subjects/program/program_run.hpp"

namespace tracecmp::subjects {

trace::Subject cpp_program(const trace::Source& source, toolchain::Recipe recipe) {
    recipe.form = toolchain::Form::program;
    const toolchain::CppProgram program = toolchain::compile_cpp(source, recipe);
    const trace::Identity identity{std::filesystem::path{source.path}.filename(),
                                   trace::Style::other, source};

    const auto start = [=](const trace::Scenario& scenario) {
        const auto read_fault = [&](process::Fault plain, const std::string& fault_line) {
            return explain_fault(std::move(plain), fault_line, program, source);
        };
        trace::Trace trace = trace_program(identity, cpp_launch(program, {}), scenario, read_fault);
        auto& run = std::get<trace::ProgramRun>(trace.kind);
        if (recipe.has_hooks) {
            remark_if_uneventful(trace, trace.layouts.empty() ? "It has no coroutine"
                                                              : "It called no coroutine");
        } else {
            // Without hooks there are no events, and the watcher sends its totals only at the end.
            trace.not_reached.reset();
            if (!run.exit_status) trace.frames.front().unrecorded.add(trace::Aspect::allocations);
        }
        add_what_the_compiler_said(program, trace);
        run.elisions = program.elisions;
        drop_repeats(run.mistakes);
        // They are told from the story, so that must be whole.
        if (run.exit_status && !trace.frames.back().running)
            add_mistakes_at_exit(trace.frames, run);
        return trace;
    };
    return {identity, start};
}

} // namespace tracecmp::subjects
