// Runs a learner's file beside the reference, trial by trial, and finds its first mistake.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "tools/trace/comparison.hpp"
#include "tools/workshop/exercise.hpp"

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
std::optional<Mistake> judge(const Exercise& exercise, const trace::Subject& attempt);

/// Compiles the file first. Throws Trouble only for a fault in the machine, such as no compiler.
std::optional<Mistake> judge(const Exercise& exercise, const std::filesystem::path& file);

} // namespace tracecmp::workshop
