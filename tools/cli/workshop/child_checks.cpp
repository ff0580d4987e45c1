#include "tools/cli/workshop/child_checks.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "tools/cli/output.hpp"
#include "tools/process/child_run.hpp"
#include "tools/support/in_parallel.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::cli {
namespace {

/// To install a toolchain may take minutes, which must not count against one attempt's time.
void prepare_toolchains(const std::vector<Attempt>& attempts) {
    const auto is_csharp = [](const Attempt& it) { return it.exercise->is_csharp(); };
    try {
        if (!std::ranges::all_of(attempts, is_csharp)) toolchain::require_kit();
        if (std::ranges::any_of(attempts, is_csharp))
            csharp::host_folder(csharp::choose_runtime(std::nullopt).runtime);
    } catch (const Trouble& trouble) {
        tell(trouble.what()); // The attempts in the other language can still be checked.
    }
}

/// In the file's own folder, so that it runs, and is named in errors, as it is for its learner.
process::Launch check_of(const Attempt& attempt) {
    namespace fs = std::filesystem;
    const bool is_folder = attempt.course != workshop::builtin_course;
    return {.arguments = {fs::read_symlink("/proc/self/exe"), "workshop", "check", "--format=json",
                          "--course",
                          is_folder ? fs::absolute(attempt.course).string() : attempt.course,
                          attempt.file.filename()},
            .answers_on_stdout = true,
            .folder = attempt.file.parent_path()};
}

workshop::Outcome check_in_child(const Attempt& attempt, process::Seconds limit) {
    process::ChildProcess child{check_of(attempt)};
    std::string answer;
    while (const auto line = child.read_line({limit})) answer += *line;

    const process::Exit exit = child.exit();
    if (exit.kind == process::Exit::Kind::exited && !answer.empty())
        return workshop::outcome_from_json(trace::parse_json(answer));
    return {.exercise = attempt.exercise->name,
            .error = exit.kind == process::Exit::Kind::timed_out
                         ? fmt::format("was stopped, since its check took more than {:g} s",
                                       limit.count())
                         : fmt::format("brought its check down: {}",
                                       trimmed(process::cause_of(exit) + ' ' + child.output())),
            .was_cut_short = true};
}

} // namespace

std::vector<workshop::Outcome> check_in_children(const std::vector<Attempt>& attempts) {
    const process::Seconds limit = process::check_time();
    prepare_toolchains(attempts);
    return mapped_in_parallel(attempts,
                              [&](const Attempt& it) { return check_in_child(it, limit); });
}

} // namespace tracecmp::cli
