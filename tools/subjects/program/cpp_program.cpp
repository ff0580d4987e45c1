#include "tools/subjects/program/programs.hpp"

#include <filesystem>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "tools/subjects/compiled_cpp.hpp"
#include "tools/subjects/program/mistakes_at_exit.hpp"
#include "tools/subjects/program/program_run.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/toolchain/library_calls.hpp"

namespace tracecmp::subjects {
namespace {

using toolchain::CppProgram;

/// Keeps the first mistake of each kind in each line, since a loop may make one many times.
void drop_repeats(std::vector<trace::Mistake>& mistakes) {
    std::set<std::tuple<std::string, int, std::optional<trace::Mistake::Kind>>> seen;
    std::erase_if(mistakes, [&](const trace::Mistake& mistake) {
        return !seen.emplace(mistake.file, mistake.line, mistake.kind).second;
    });
}

/// A program, with the reason why its lifetimes are not checked if they should have been.
struct Built {
    CppProgram program;
    std::string why_unchecked;
};

Built build_unchecked(const trace::Source& source, toolchain::Recipe recipe, std::string why) {
    recipe.checks_lifetimes = false;
    return {toolchain::compile_cpp(source, recipe), std::move(why)};
}

Built build(const trace::Source& source, toolchain::Recipe recipe) {
    recipe.form = toolchain::Form::program;
    if (!recipe.has_hooks || recipe.sanitize == toolchain::Sanitize::on)
        return {toolchain::compile_cpp(source, recipe)};
    if (!toolchain::kit_compiler().library("libasan.so"))
        return build_unchecked(source, recipe, "GCC's libasan is not installed");

    recipe.checks_lifetimes = true;
    try {
        return {toolchain::compile_cpp(source, recipe)};
    } catch (const toolchain::CompileError& error) {
        if (!error.output.contains("libasan") && !error.output.contains("-lasan") &&
            !error.output.contains("-fsanitize"))
            throw;
        return build_unchecked(source, recipe,
                               "the compiler cannot build it with AddressSanitizer");
    }
}

trace::Trace run_to_end(const Built& built, const trace::Identity& identity,
                        const trace::Scenario& scenario) {
    const CppProgram& program = built.program;
    WatchedRun watched =
        run_watched(cpp_launch(program, scenario), {EventLog::Framing::by_resume, scenario});
    // The sanitizer starts before any of the program's code, so that has not run yet.
    if (program.recipe.checks_lifetimes && !watched.log.has_replied &&
        (watched.errors.contains("Sanitizer") || watched.errors.contains("libasan") ||
         watched.errors.contains("ASan"))) {
        return run_to_end(
            build_unchecked(identity.source, program.recipe,
                            "AddressSanitizer cannot start here, as under `ulimit -v`"),
            identity, scenario);
    }

    const auto read_fault = [&](process::Fault plain, const trace::Json& fault_reply) {
        return explain_fault(std::move(plain), fault_reply, program, identity.source);
    };
    trace::Trace trace = trace_program(identity, std::move(watched), read_fault);
    auto& run = std::get<trace::ProgramRun>(trace.kind);
    if (program.recipe.has_hooks) {
        remark_if_uneventful(trace, trace.layouts.empty() ? "It has no coroutine"
                                                          : "It called no coroutine");
    } else {
        // Without hooks there are no events, and the watcher sends its totals only at the end.
        trace.not_reached.reset();
        if (!run.exit_status) trace.frames.front().unrecorded.add(trace::Aspect::allocations);
    }
    run.why_dangling_is_unchecked = built.why_unchecked;
    if (!built.why_unchecked.empty()) {
        run.remarks.push_back(fmt::format("It was not checked for dangling references, because {}.",
                                          built.why_unchecked));
    }
    for (const std::filesystem::path& library : program.recipe.flags.library_files()) {
        if (!program.recipe.has_hooks || !toolchain::has_coroutines(library)) continue;
        run.remarks.push_back(
            fmt::format("The coroutines that are compiled into {} have no events. To trace them, "
                        "name its source files in its place.",
                        library.filename().string()));
    }
    add_what_the_compiler_said(program, trace);
    run.elisions = program.elisions;
    drop_repeats(run.mistakes);
    // They are told from the story, so that must be whole.
    if (run.exit_status && !trace.frames.back().running) add_mistakes_at_exit(trace.frames, run);
    return trace;
}

} // namespace

Subject cpp_program(const trace::Source& source, const toolchain::Recipe& recipe) {
    const Built built = build(source, recipe);
    const trace::Identity identity{std::filesystem::path{source.path}.filename(),
                                   trace::Style::other, source};
    Subject subject{identity, [=](const trace::Scenario& scenario) {
                        return run_to_end(built, identity, scenario);
                    }};
    subject.diagnostics = built.program.warnings;
    return subject;
}

} // namespace tracecmp::subjects
