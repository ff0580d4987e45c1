// Runs a learner's file beside the reference, trial by trial, and finds its first mistake. Both are
// compiled and run as they would be on the command line.
#pragma once

#include <filesystem>
#include <optional>

#include "tools/workshop/mistake.hpp"
#include "tools/workshop/reference.hpp"

namespace tracecmp::workshop {

struct Judgement {
    /// Empty if the exercise is solved.
    std::optional<Mistake> mistake;

    // The rest is about a pass.
    Runs runs = Runs::cpp_effect;
    /// The last frame that was compared of a run that was still going. 0 if every run ended.
    int cut_off_after = 0;

    /// What the compiler has said of the attempt, pass or not.
    std::vector<Diagnostic> diagnostics;
};

/// Throws Trouble only for a fault in the course or in the machine, such as no compiler.
Judgement judge(const Exercise& exercise, const std::filesystem::path& file);

/// One trial of an attempt that is already compiled.
std::optional<Mistake> judge(const Exercise& exercise, const Trial& trial,
                             const subjects::Subject& attempt);

} // namespace tracecmp::workshop
