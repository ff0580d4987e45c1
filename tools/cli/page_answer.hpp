// `tracecmp --for-page WORDS...` is how the server runs a command for its page. The command is
// parsed and run as ever, but all that it has to say is gathered here, and printed as one JSON
// object. tools/serve/room/job_answer.cpp reads it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "tools/jobs/conclusion.hpp"
#include "tools/support/diagnostic.hpp"
#include "tools/views/reported_effect.hpp"
#include "tools/workshop/overview.hpp"

namespace tracecmp::cli {

using jobs::Conclusion;

struct PageAnswer {
    /// Empty if the command has no more to say than its status does.
    std::optional<Conclusion> conclusion;
    /// What print() and tell() have been given.
    std::string text;
    Words notices;
    std::vector<Diagnostic> diagnostics;
    /// The report's data.
    std::optional<std::string> player;
    /// Whether the text says more than the player, and so is to be shown first.
    bool text_first = false;
    /// What the command has written, by path.
    std::map<std::string, std::string> files;
    std::optional<workshop::Outcome> outcome;

    /// Adds those that it does not have yet.
    void note(const std::vector<Diagnostic>& more);
    /// Gives it that player, unless the run is too long for one. Says whether it did.
    bool play(const views::ReportedEffect& page);
};

/// The answer that is being gathered. Null on the command line.
PageAnswer* page_answer();

/// Replaces the answer's conclusion, if there is an answer. A command first gives the one that is
/// to stand if it throws.
void conclude(Conclusion conclusion);

/// Gathers what `run` says, and prints that. `run` must not throw.
Status answer_for_page(const std::function<Status()>& run);

} // namespace tracecmp::cli
