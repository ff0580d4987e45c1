#include <filesystem>

#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/subjects/compiled_cpp.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::subjects {
namespace {

namespace fs = std::filesystem;

using toolchain::Recipe;

std::string sanitizer_options(const Recipe& recipe) {
    // Leaks are the meter's to report, and signals the child's own handler's.
    std::string options = "detect_stack_use_after_return=1:detect_leaks=0:handle_segv=0:"
                          "handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1:color=never";
    // The watcher replaces only some forms of operator new, and the sanitizer the others.
    if (recipe.has_watcher()) options += ":alloc_dealloc_mismatch=0";
    // A dead local stays poisoned only until its place is reused, so there is much room for those.
    if (!recipe.checks_lifetimes)
        return options + ":min_uar_stack_size_log=25:max_uar_stack_size_log=25";

    // This check was not asked for, so the program must run as it would without it. It goes on
    // after a report, gets its memory unfilled, and does not need much more of that.
    return options +
           ":halt_on_error=0:suppress_equal_pcs=0:symbolize=0:abort_on_error=1:"
           "max_malloc_fill_size=0:quarantine_size_mb=64:min_uar_stack_size_log=20:"
           "detect_container_overflow=0:intercept_tls_get_addr=0:verify_asan_link_order=0";
}

/// What tools/record/protocol is told as the program starts.
trace::Json watcher_request(const toolchain::CppProgram& program, const trace::Scenario& scenario) {
    const Recipe& recipe = program.recipe;
    trace::Json request{
        {"hooks", recipe.has_hooks},
        {"sanitizer", recipe.watches_dead_objects()},
        {"recovers", recipe.checks_lifetimes},
        {"scope_ends", recipe.compiler == toolchain::Compiler::gcc},
        {"unfolds", scenario.unfolds_libraries},
        {"main", program.file_name},
        {"parts", mapped(recipe.parts,
                         [](const trace::Source& part) {
                             return fs::weakly_canonical(fs::absolute(part.path));
                         })},
        {"own", trace::Json::object()},
        {"folders", mapped(program.header_folders,
                           [](const fs::path& folder) { return weakly_canonical(folder); })},
        {"texts", trace::Json::object()}};
    for (const fs::path& file : program.own_files) {
        request["own"][file.string()] =
            file == program.main_file ? fs::path{}
                                      : file.lexically_relative(program.main_file.parent_path());
    }
    for (const auto& [file, text] : program.coroutine_texts)
        request["texts"][file == program.file_name ? file : fs::weakly_canonical(file).string()] =
            text;
    return request;
}

} // namespace

process::Launch cpp_launch(const toolchain::CppProgram& program, const trace::Scenario& scenario,
                           const std::vector<std::string>& arguments) {
    process::Launch launch{.arguments = {program.executable},
                           .environment = {{"ASAN_OPTIONS", sanitizer_options(program.recipe)},
                                           {"UBSAN_OPTIONS", "print_stacktrace=1:color=never"}}};
    if (program.recipe.has_watcher()) {
        launch.environment["TRACECMP_WATCH"] =
            process::request_file(trace::json_text(watcher_request(program, scenario)));
    }
    append(launch.arguments, arguments);
    return launch;
}

} // namespace tracecmp::subjects
