// Runs a learner's file beside the reference, trial by trial, and finds its first mistake. Both are
// compiled and run as they would be on the command line.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "tools/subjects/subject.hpp"
#include "tools/workshop/mistake.hpp"

namespace tracecmp::workshop {

/// What is run decides what is compared, and so what a pass can claim.
enum class Runs : std::uint8_t { cpp_effect, script, program };

struct Judgement {
    /// Empty if the exercise is solved.
    std::optional<Mistake> mistake;

    // The rest is about a pass.
    Runs runs = Runs::cpp_effect;
    /// The last frame that was compared of a run that was still going. 0 if every run ended.
    int cut_off_after = 0;
};

/// Throws Trouble only for a fault in the course or in the machine, such as no compiler.
Judgement judge(const Exercise& exercise, const std::filesystem::path& file);

/// One trial of an attempt that is already compiled.
std::optional<Mistake> judge(const Exercise& exercise, const Trial& trial,
                             const subjects::Subject& attempt);

/// Holds `text` under the exercise's file name, in the cache.
std::filesystem::path file_holding(const std::string& text, const Exercise& exercise);

} // namespace tracecmp::workshop
