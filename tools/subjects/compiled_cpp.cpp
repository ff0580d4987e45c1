#include "tools/subjects/compiled_cpp.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

namespace tracecmp::subjects {

process::Launch cpp_launch(const toolchain::CppProgram& program,
                           const std::vector<std::string>& arguments) {
    // Leaks are the meter's to report, and signals the child's own handler's.
    process::Launch launch{
        .arguments = {program.executable},
        .environment = {{"ASAN_OPTIONS",
                         "detect_stack_use_after_return=1:detect_leaks=0:"
                         // A dead local stays poisoned only until its place is reused.
                         "min_uar_stack_size_log=25:max_uar_stack_size_log=25:"
                         "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
                         "allocator_may_return_null=1:color=never"},
                        {"UBSAN_OPTIONS", "print_stacktrace=1:color=never"}}};
    if (program.recipe.has_watcher()) {
        // The watcher replaces only some forms of operator new, and the sanitizer the others.
        launch.environment["ASAN_OPTIONS"] += ":alloc_dealloc_mismatch=0";
        launch.environment["TRACECMP_WATCHED_FILE"] = program.file_name;
        if (!program.recipe.has_hooks) launch.environment["TRACECMP_WITHOUT_HOOKS"] = "1";
    }
    launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
    return launch;
}

void add_what_the_compiler_said(const toolchain::CppProgram& program, trace::Ending& ending) {
    constexpr std::size_t most_warnings_shown = 3;
    ending.built_with = built_with(program.recipe);
    for (const toolchain::Diagnostic& warning :
         program.warnings | std::views::take(most_warnings_shown))
        ending.notices.emplace_back(fmt::format("line {}: {}", warning.line, warning.message));

    const auto lacks_names = [](const trace::Layout& layout) {
        return std::ranges::contains(layout.members, "temporary", &trace::Layout::Member::role);
    };
    if (program.recipe.compiler == toolchain::Compiler::clang &&
        program.recipe.optimisation() != 0 && std::ranges::any_of(ending.layouts, lacks_names)) {
        ending.notices.emplace_back(
            "Clang's debug information does not name every member of its frames. A local whose "
            "name is lost counts as a temporary, and is called after its type");
    }
}

} // namespace tracecmp::subjects
