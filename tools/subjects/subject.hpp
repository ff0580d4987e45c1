#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <variant>

#include "tools/process/run.hpp"
#include "tools/subjects/skipped_wait.hpp"
#include "tools/support/diagnostic.hpp"

namespace tracecmp::subjects {

/// A user's code may run away, so there is a limit to how much of its trace is kept.
enum class Origin : std::uint8_t { ours, user };

/// Anything that can be compared: a variant from the catalog, the C# original, a user's file.
struct Subject : trace::Identity {
    /// An effect or a script is stepped a frame at a time.
    using Stepped = std::function<std::unique_ptr<process::Run>(const trace::Scenario&)>;
    /// A program keeps its own time, so it is run whole. Its trace has no totals yet.
    using Whole = std::function<trace::Trace(const trace::Scenario&)>;

    std::variant<Stepped, Whole> start;
    Origin origin = Origin::ours;
    /// What is known without a run, such as the files that were taken from a project. The notices
    /// of each run begin with these.
    std::vector<std::string> first_notices;
    /// Builds it with hooks, and runs that. Empty unless it is a user's C++ effect of a kind that
    /// may have awaiters of its own.
    std::function<std::vector<SkippedWait>(const trace::Scenario&)> skipped_waits;
    /// The compiler's warnings. A script may have errors too, and runs without the code that has
    /// them.
    std::vector<Diagnostic> diagnostics;

    /// Of an effect or a script.
    [[nodiscard]] const Stepped& stepped() const { return std::get<Stepped>(start); }
};

/// A saved trace gives the same frames again in any scenario, up to its frame limit.
Subject saved_subject(trace::Trace trace);

} // namespace tracecmp::subjects
