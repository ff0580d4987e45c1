#include "tools/cli/workshop/checks_apart.hpp"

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

/// The last line that tracecmp has told, without its name in front.
std::string trouble_in(std::string_view output) {
    constexpr std::string_view lead = "tracecmp: ";
    const std::size_t start = output.rfind(lead);
    return std::string{
        trimmed(start == std::string_view::npos ? output : output.substr(start + lead.size()))};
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
    workshop::Outcome outcome{attempt.exercise->name};
    if (exit.kind == process::Exit::Kind::timed_out) {
        outcome.error =
            fmt::format("was stopped, since its check took more than {:g} s", limit.count());
    } else if (exit.kind != process::Exit::Kind::exited) {
        outcome.error = "brought its check down: " + process::cause_of(exit);
    } else if (exit.code == std::to_underlying(Status::trouble)) {
        outcome.error = "could not be checked: " + trouble_in(child.output());
        outcome.was_judged = false;
    } else {
        outcome = workshop::outcome_from_json(trace::parse_json(answer));
    }
    return outcome;
}

} // namespace

std::vector<workshop::Outcome> check_apart(const std::vector<Attempt>& attempts) {
    const process::Seconds limit = process::check_time();
    prepare_toolchains(attempts);
    return mapped_in_parallel(attempts,
                              [&](const Attempt& it) { return check_in_child(it, limit); });
}

} // namespace tracecmp::cli
