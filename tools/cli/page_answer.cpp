#include "tools/cli/page_answer.hpp"

#include <algorithm>
#include <ranges>

#include <nlohmann/json.hpp>

#include "tools/cli/output.hpp"
#include "tools/jobs/jobs.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::cli {
namespace {

/// One slip can cause hundreds of errors, and one about a template can fill a screen.
constexpr std::size_t most_diagnostics = 100;
constexpr std::size_t longest_diagnostic = 2'000;
/// The server holds each answer in memory, and a browser must parse it.
constexpr std::size_t most_player_bytes = 3'000'000;
/// Of the steps and events of all runs together. More would take a noticeable time to turn into
/// data.
constexpr std::size_t most_player_steps = 15'000;

constinit PageAnswer* being_gathered = nullptr;

/// A compiler or a sanitizer quotes whole paths. This leaves only the name of a file in the cache.
std::string without_machine_paths(std::string text) {
    const std::string cache = process::cache_root() / "";
    for (std::size_t at = text.find(cache); at != std::string::npos; at = text.find(cache, at)) {
        const std::size_t end = text.find_first_of(" \n\"':;)\\", at + cache.size());
        text.erase(at, text.rfind('/', end) + 1 - at);
    }
    return text;
}

/// The same, and a file of the job's is named from the job's folder.
std::string from_job_folder(std::string message) {
    const std::string folder = std::filesystem::current_path() / "";
    if (folder.size() > 1) {
        replace_all(message, folder + "./", "");
        replace_all(message, folder, "");
    }
    return without_machine_paths(std::move(message));
}

/// If there are too many, the errors are the ones to keep.
trace::Json diagnostics_json(std::vector<Diagnostic> all) {
    std::ranges::stable_partition(all, &Diagnostic::is_error);
    trace::Json list = trace::Json::array();
    for (const Diagnostic& it : all | std::views::take(most_diagnostics)) {
        std::string message = from_job_folder(it.message);
        if (message.size() > longest_diagnostic)
            message = message.substr(0, longest_diagnostic) + "...";
        list.push_back({{"path", std::filesystem::path{it.path}.lexically_normal().native()},
                        {"line", it.line},
                        {"column", it.column},
                        {"severity", it.is_error() ? "error" : "warning"},
                        {"message", printable(message)}});
    }
    return list;
}

trace::Json answer_json(const PageAnswer& answer, Status status) {
    const Conclusion conclusion =
        answer.conclusion.value_or(status == Status::ok ? Conclusion::printed : Conclusion::failed);
    trace::Json json{{"conclusion", jobs::conclusion_word(conclusion)},
                     {"text", without_machine_paths(answer.text)},
                     {"text_first", answer.text_first},
                     {"notices", mapped(answer.notices, from_job_folder)},
                     {"errors", diagnostics_json(answer.diagnostics)},
                     {"player", nullptr},
                     {"files", answer.files},
                     {"outcome", nullptr}};
    if (answer.player) json["player"] = without_machine_paths(*answer.player);
    if (std::optional<workshop::Outcome> outcome = answer.outcome) {
        outcome->error = from_job_folder(outcome->error);
        json["outcome"] = outcome_to_json(*outcome);
    }
    return json;
}

bool is_short(const trace::Comparison& comparison) {
    std::size_t steps = 0;
    for (const trace::Trace& run : comparison.traces) {
        for (const trace::Frame& frame : run.frames)
            steps += frame.steps.size() + frame.events.size();
    }
    return comparison.frame_count() <= jobs::most_frames_to_browse && steps <= most_player_steps;
}

} // namespace

void PageAnswer::note(const std::vector<Diagnostic>& more) {
    // A file that is built twice, as with two levels of optimisation, is warned about twice.
    for (const Diagnostic& it : more | std::views::take(most_diagnostics * 10)) {
        if (!std::ranges::contains(diagnostics, it)) diagnostics.push_back(it);
    }
}

bool PageAnswer::play(const views::ReportedEffect& page) {
    if (is_short(page.comparison)) {
        // A framed player saves no slides, since a job could put anything into them.
        player = views::report_data({page}, /*slides=*/{});
        if (player->size() <= most_player_bytes) return true;
    }
    player.reset();
    tell("the run is too long for the player");
    return false;
}

PageAnswer* page_answer() { return being_gathered; }

void conclude(Conclusion conclusion) {
    if (being_gathered != nullptr) being_gathered->conclusion = conclusion;
}

Status answer_for_page(const std::function<Status()>& run) {
    PageAnswer answer;
    being_gathered = &answer;
    const Status status = run();
    being_gathered = nullptr;
    print(trace::json_text(answer_json(answer, status)) + '\n');
    flush();
    return status;
}

} // namespace tracecmp::cli
