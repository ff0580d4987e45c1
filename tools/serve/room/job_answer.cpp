#include "tools/serve/room/job_answer.hpp"

#include <algorithm>

#include "tools/serve/room/door.hpp"
#include "tools/serve/room/limits.hpp"
#include "tools/support/diagnostic.hpp"
#include "tools/support/fingerprint.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::serve {
namespace {

std::string one_short_line(std::string_view text) {
    constexpr std::size_t most_bytes = 300;
    std::size_t end = 0;
    while (end < text.size() && end < most_bytes && text[end] != '\n')
        end += first_code_point(text.substr(end)).bytes;
    return printable(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

std::string first_error_of(const JobAnswer& answer) {
    const auto error = std::ranges::find(answer.errors, "error", &SourceError::severity);
    if (error != answer.errors.end())
        return Diagnostic{error->path, error->line, error->message}.text();
    return answer.status == 2 && !answer.notices.empty() ? answer.notices.back() : "";
}

/// The page makes these files the attendee's own.
void keep_to_limits(std::map<std::string, std::string>& files) {
    std::erase_if(files, [](const auto& file) {
        return !passes([&] { check_file(file.first, file.second); });
    });
    if (files.size() > limits::job_files) files.clear();
}

jobs::Conclusion conclusion_named(std::string_view word) {
    const auto* const found = std::ranges::find(jobs::conclusion_words, word);
    return found == jobs::conclusion_words.end()
               ? jobs::Conclusion::failed
               : static_cast<jobs::Conclusion>(found - jobs::conclusion_words.begin());
}

/// Throws Json::exception.
JobAnswer parsed_answer(const jobs::SandboxResult& result) {
    const Json json = Json::parse(result.out);
    JobAnswer answer{.status = result.status};
    answer.conclusion = conclusion_named(json.at("conclusion").get<std::string>());
    json.at("text").get_to(answer.text);
    json.at("text_first").get_to(answer.text_first);
    json.at("notices").get_to(answer.notices);
    json.at("errors").get_to(answer.errors);
    json.at("files").get_to(answer.files);
    keep_to_limits(answer.files);
    if (const Json& player = json.at("player"); !player.is_null())
        answer.player = player.get<std::string>();

    answer.error = first_error_of(answer);
    if (const Json& outcome = json.at("outcome"); !outcome.is_null()) {
        if (outcome.value("judged", true))
            answer.is_solved = result.status == 0 && outcome.value("state", "") == "solved";
        answer.error = outcome.value("error", "");
    }
    return answer;
}

JobAnswer answer_of_failure(const jobs::SandboxResult& result) {
    const std::vector<std::string_view> lines = lines_in(result.err);
    const std::string cause =
        result.cap && !lines.empty()
            ? std::string{lines.back()}
            : fmt::format("the job ended with status {}, and gave no answer that can be read",
                          result.status);
    return {.text = result.cap ? "" : result.err, .notices = {cause}, .error = cause};
}

JobAnswer answer_or_failure(const jobs::SandboxResult& result) {
    try {
        return result.cap ? answer_of_failure(result) : parsed_answer(result);
    } catch (const Json::exception&) {
        return answer_of_failure(result);
    }
}

} // namespace

JobAnswer read_job_answer(const jobs::SandboxResult& result) {
    JobAnswer answer = answer_or_failure(result);
    answer.error = one_short_line(answer.error);
    return answer;
}

std::optional<SourceLine> first_error_line(const JobAnswer& answer,
                                           const std::map<std::string, std::string>& files) {
    const auto error = std::ranges::find(answer.errors, "error", &SourceError::severity);
    if (error == answer.errors.end() || error->line == 0 || !files.contains(error->path))
        return std::nullopt;
    return SourceLine{error->path, error->line, fingerprint({files.at(error->path)})};
}

Json json_of(const JobAnswer& answer) {
    return {{"status", answer.status},
            {"conclusion", jobs::conclusion_word(answer.conclusion)},
            {"text", answer.text},
            {"text_first", answer.text_first},
            {"notices", answer.notices},
            {"errors", answer.errors},
            {"player", or_null(answer.player)},
            {"files", answer.files}};
}

} // namespace tracecmp::serve
