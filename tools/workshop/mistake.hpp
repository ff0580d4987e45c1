// What is wrong with an attempt, and how that is found in a run of it beside the reference.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/workshop/exercise.hpp"

namespace tracecmp::workshop {

struct Mistake {
    enum class Kind : std::uint8_t {
        compile_error,
        unusable,      ///< It cannot be read, or started.
        crash,         ///< Or it never ends a frame.
        never_resumed, ///< It suspends, and asks for no wait.
        wrong_frame,   ///< In what a game could see, or in a field.
        wrong_output,  ///< A program prints something else, or ends otherwise.
        wrong_style,   ///< It is not written as the exercise asks.
        garbage,       ///< It allocates in a frame, where it may not at all.
        over_budget,   ///< Where no one frame is to blame.
        large_frame,
        misuse,    ///< Such as a coroutine that dangles, or is never destroyed.
        unchecked, ///< Nothing is wrong in what was seen, and that is not all that the trial needs.
    };
    Kind kind = Kind::compile_error;
    /// For a wrong frame, wrong output or garbage, the name of what is wrong in it. Otherwise the
    /// cause.
    std::string what;
    int frame = 0;
    std::string expected;
    std::string actual;
    /// Why it differs, if that is known.
    std::string explanation;
    /// Such as the lines that allocate, or the largest members of a frame.
    std::vector<std::string> details;

    /// If it was found in a run: the trial, and the reference's trace and then the learner's.
    const Trial* trial = nullptr;
    trace::Comparison comparison;
};

// Each of these takes a comparison of the reference and then the attempt, with every frame kept.

/// The earliest way in which the attempt behaves wrongly. Fields are compared only `with_fields`.
std::optional<Mistake> behaviour_mistake(const trace::Comparison& comparison, bool with_fields);

// demands.cpp: what a trial may ask for besides the same behaviour.

std::optional<Mistake> style_mistake(WrittenAs wanted, const trace::Trace& attempt);
/// The budget, the size of the frames, and misuse.
std::optional<Mistake> unmet_demand(const Trial& trial, const trace::Comparison& comparison);

} // namespace tracecmp::workshop
