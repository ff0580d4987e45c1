// What `tracecmp --for-page` prints. An attendee's program has run beside it in the sandbox, and so
// may have written anything there. Only what has this shape goes on to a page.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/jobs/conclusion.hpp"
#include "tools/jobs/sandboxed.hpp"
#include "tools/serve/room/json.hpp"

namespace tracecmp::serve {

struct SourceError {
    std::string path;
    int line = 0;
    int column = 0;
    std::string severity;
    std::string message;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceError, path, line, column, severity, message)

struct SourceLine {
    std::string path;
    int line = 0;
    /// Of the file as it was run. In any other revision the line means nothing.
    std::string revision;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLine, path, line, revision)

struct JobAnswer {
    int status = 2;
    jobs::Conclusion conclusion = jobs::Conclusion::failed;
    std::string text;
    /// Whether the text says more than the player.
    bool text_first = false;
    std::vector<std::string> notices;
    std::vector<SourceError> errors;
    /// The player's data. The server does not look into it.
    std::optional<std::string> player;
    /// What the job has written, within the limits on a request.
    std::map<std::string, std::string> files;

    /// For a check: whether the exercise is solved. Empty if there was no verdict.
    std::optional<bool> is_solved;
    /// What went wrong, in one short line for the instructor's table. Empty if nothing did.
    std::string error;
};

/// A job that has hit a cap, or has printed something else, gets an answer that says so.
JobAnswer read_job_answer(const jobs::SandboxResult& result);

/// That of the compiler's first error, if it is at a line of one of the job's `files`.
std::optional<SourceLine> first_error_line(const JobAnswer& answer,
                                           const std::map<std::string, std::string>& files);

Json json_of(const JobAnswer& answer);

} // namespace tracecmp::serve
