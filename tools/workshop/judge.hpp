// Runs a learner's file beside the reference, trial by trial, and finds its first mistake.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "tools/subjects/subject.hpp"
#include "tools/trace/comparison.hpp"
#include "tools/workshop/folder.hpp"

namespace tracecmp::workshop {

struct Mistake {
    enum class Kind : std::uint8_t {
        compile_error,
        unusable,      ///< It cannot be read, or started.
        crash,         ///< Or it never ends a frame.
        never_resumed, ///< It suspends, and asks for no wait.
        wrong_frame,   ///< In what a game could see, in a field, or in what it allocates.
        wrong_style,   ///< It behaves, but is not written as the exercise asks.
    };
    Kind kind = Kind::compile_error;
    /// For a wrong frame, the name of what is wrong in it. Otherwise the cause.
    std::string what;
    int frame = 0;
    std::string expected;
    std::string actual;

    /// For a crash or a wrong frame: the trial, and the reference's trace and then the learner's.
    const Trial* trial = nullptr;
    trace::Comparison comparison;
};

/// Empty if the exercise is solved.
std::optional<Mistake> judge(const Exercise& exercise, const subjects::Subject& attempt);

/// Compiles the file first. Throws Trouble only for a fault in the machine, such as no compiler.
std::optional<Mistake> judge(const Exercise& exercise, const std::filesystem::path& file);

/// How far a learner is, read from the files. Nothing records it.
enum class Standing : std::uint8_t { missing, not_started, not_yet, solved };

/// Only a file that was edited is compiled.
Standing standing_of(const Exercise& exercise, const Folder& folder);

/// The first that is not solved from `from` on, going round. Null if all are.
const Exercise* next_unsolved(const Folder& folder, const Exercise& from = exercises().front());

/// Judges the learner's file, edited or not. Empty if it is solved.
std::optional<Mistake> check(const Exercise& exercise, const Folder& folder);

} // namespace tracecmp::workshop
