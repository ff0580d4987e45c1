#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/trace/difference.hpp"
#include "tools/trace/scenario.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::trace {

/// The most that a run may allocate while running, which is after frame 1.
struct Budget {
    enum class Standing : std::uint8_t {
        within,
        over,
        unknown, ///< The trace lacks the figure, or a part of it, or some code did not run.
    };

    std::optional<std::int64_t> allocations;
    std::optional<std::int64_t> bytes;

    [[nodiscard]] bool is_set() const { return allocations || bytes; }
    [[nodiscard]] bool allows_nothing() const { return allocations == 0 || bytes == 0; }
    [[nodiscard]] Standing standing_of(const Trace& trace) const;
    /// Why a trace that shows too little to be over the budget need not be within it, as the end of
    /// a sentence about that trace. Empty if it is within.
    [[nodiscard]] std::string doubt_about(const Trace& trace) const;
};

/// The line at which a variant was last suspended, up to some frame.
struct Place {
    std::string path;
    int line = 0; ///< 0 if the variant cannot tell.
    std::string code;
};

/// The first way in which one variant differs from an earlier one.
struct Divergence : Difference {
    int frame = 0;
    std::size_t variant = 0; ///< An index into Comparison::traces.
    /// The variant that has the expected value. That is the baseline, unless the baseline does not
    /// record the value, or is within the tolerance of both.
    std::size_t against = 0;
    Place expected_at;
    Place actual_at;
    /// Why, if it is a known difference between the languages or the ports.
    std::string explanation;
};

/// How far the outputs of programs could be compared.
struct ComparedOutput {
    /// How many lines the one that printed least has.
    std::int64_t lines = 0;
    /// The first whose exit status is not known, as an index into Comparison::traces.
    std::optional<std::size_t> without_exit_status;
};

struct Comparison {
    std::string effect;
    std::vector<std::string> lessons;
    Scenario scenario;
    /// The first is the baseline.
    std::vector<Trace> traces;
    /// One per variant that diverges, earliest first.
    std::vector<Divergence> divergences;
    Criteria criteria;
    Budget budget;
    /// Only programs have it. They are compared by their output, and never with another kind of
    /// run.
    std::optional<ComparedOutput> output;

    [[nodiscard]] bool equivalent() const { return divergences.empty(); }
    [[nodiscard]] bool is_of_programs() const { return output.has_value(); }
    [[nodiscard]] std::string_view frame_word() const { return traces.front().frame_word(); }
    /// Whether there is no verdict, because a variant failed, or has_compared_nothing().
    [[nodiscard]] bool failed() const;
    /// Whether there is a verdict, and it is that they agree.
    [[nodiscard]] bool succeeded() const { return equivalent() && !failed(); }
    /// Of programs: whether one was cut off before there was a line of each to compare.
    [[nodiscard]] bool has_compared_nothing() const;
    /// The lines that have a suspension point that never ran, or if asked, any such statement.
    [[nodiscard]] std::vector<Unreached> not_reached(bool with_statements) const;
    /// Those that the verdict names, and that --strict fails on.
    [[nodiscard]] std::vector<Unreached> not_reached() const {
        return not_reached(criteria.needs_every_statement);
    }
    /// The names of the variants that have this standing against the budget.
    [[nodiscard]] std::vector<std::string> names_with(Budget::Standing standing) const;
    /// Of the longest run.
    [[nodiscard]] int frame_count() const;
    /// The frames that are known of every run: all of them, unless one was cut off.
    [[nodiscard]] int frames_compared() const;
    /// What was ignored, or is missing from some trace.
    [[nodiscard]] Aspects left_out() const;
    /// Whether the verdict rests on less than every bit of every frame.
    [[nodiscard]] bool is_loosened() const;
};

/// What "equivalent" means for programs: they print the same lines, and exit with the same status.
/// One may resume its coroutines more often than another, so their frames are not lined up.
///
/// Fills in the divergences and `output`. The traces must be of programs, and have their frames and
/// totals. Of a program that was cut off, the lines that it did print are compared.
void compare_outputs(Comparison& comparison);

} // namespace tracecmp::trace
