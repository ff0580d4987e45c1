#include "tools/cli/workshop/child_checks.hpp"

#include <algorithm>
#include <memory>
#include <set>

#include <nlohmann/json.hpp>

#include "tools/cli/output.hpp"
#include "tools/jobs/sandboxed.hpp"
#include "tools/process/child_run.hpp"
#include "tools/support/files.hpp"
#include "tools/support/in_parallel.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/workshop/class_layout.hpp"
#include "tools/workshop/own_headers.hpp"
#include "tools/workshop/warm_ups.hpp"

namespace tracecmp::cli {
namespace {

namespace fs = std::filesystem;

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

/// It is for the file's own folder, so that it runs, and is named in errors, as for its learner.
jobs::SandboxJob check_of(const Attempt& attempt) {
    jobs::SandboxJob job{.arguments = {"workshop", "check", "--format=json",
                                       attempt.file.filename(), "--course", attempt.course->place}};
    if (attempt.course->place != workshop::builtin_course)
        job.readable = {job.arguments.back() = fs::absolute(attempt.course->place)};
    return job;
}

workshop::Outcome cut_short(const Attempt& attempt, std::string error) {
    return {.exercise = attempt.exercise->name, .error = std::move(error), .was_cut_short = true};
}

workshop::Outcome check_in_child(const Attempt& attempt, process::Seconds limit) {
    process::Launch launch{.arguments = {fs::read_symlink("/proc/self/exe")},
                           .answers_on_stdout = true,
                           .folder = attempt.file.parent_path()};
    append(launch.arguments, check_of(attempt).arguments);
    process::ChildProcess child{launch};
    std::string answer;
    while (const auto line = child.read_line({limit})) answer += *line;

    const process::Exit exit = child.exit();
    if (exit.kind == process::Exit::Kind::exited && !answer.empty())
        return workshop::outcome_from_json(trace::parse_json(answer));
    return cut_short(
        attempt,
        exit.kind == process::Exit::Kind::timed_out
            ? fmt::format("was stopped, since its check took more than {:g} s", limit.count())
            : fmt::format("brought its check down: {}",
                          trimmed(process::cause_of(exit) + ' ' + child.output())));
}

/// The attendee's program may have written the answer, so it is believed about its own cell alone.
workshop::Outcome outcome_in(const jobs::SandboxResult& result, const Attempt& attempt) {
    constexpr std::size_t longest_answer = 16'384;
    if (result.cap) {
        return cut_short(attempt, "was not checked: " + explain(*result.cap, process::job_caps()));
    }
    try {
        workshop::Outcome outcome =
            workshop::outcome_from_json(trace::parse_json(result.out.substr(0, longest_answer)));
        outcome.exercise = attempt.exercise->name;
        return outcome;
    } catch (const std::exception&) {
        return cut_short(attempt, fmt::format("brought its check down: status {} {}", result.status,
                                              trimmed(result.err).substr(0, longest_answer)));
    }
}

workshop::Outcome check_in_sandbox(const Attempt& attempt, const jobs::Sandboxed& sandboxed) {
    jobs::SandboxJob job = check_of(attempt);
    try {
        job.files[attempt.file.filename()] = read_file(attempt.file);
        for (const std::string& header : workshop::own_headers_of(attempt.file))
            job.files[header] = read_file(attempt.file.parent_path() / header);
    } catch (const Trouble& trouble) {
        return cut_short(attempt, fmt::format("was not checked: {}", trouble.what()));
    }
    return outcome_in(sandboxed.run(job), attempt);
}

bool is_attendees(const Attempt& attempt) {
    return workshop::is_in_class(fs::absolute(attempt.file).parent_path());
}

/// Null if no attempt needs it.
std::unique_ptr<jobs::Sandboxed> sandbox_for(std::vector<Attempt> attempts) {
    std::erase_if(attempts, [](const Attempt& it) { return !is_attendees(it); });
    if (attempts.empty()) return nullptr;
    std::set<fs::path> classes;
    std::set<const workshop::Course*> courses;
    for (const Attempt& attempt : attempts) {
        classes.insert(canonical(fs::absolute(attempt.file).parent_path() / ".."));
        courses.insert(attempt.course);
    }
    auto sandboxed = std::make_unique<jobs::Sandboxed>(
        "/proc/self/exe", std::vector<fs::path>{classes.begin(), classes.end()});
    for (const workshop::Course* course : courses) sandboxed->add_warm_ups(warm_ups_of(*course));
    return sandboxed;
}

} // namespace

std::vector<workshop::Outcome> check_in_children(const std::vector<Attempt>& attempts) {
    const process::Seconds limit = process::check_time();
    const auto sandboxed = sandbox_for(attempts);
    prepare_toolchains(attempts);
    return mapped_in_parallel(attempts, [&](const Attempt& it) {
        return sandboxed && is_attendees(it) ? check_in_sandbox(it, *sandboxed)
                                             : check_in_child(it, limit);
    });
}

} // namespace tracecmp::cli
