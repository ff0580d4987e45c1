// What an attempt is held against in one trial: the exercise's solution, or an effect of the
// catalog.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "tools/jobs/selection.hpp"
#include "tools/workshop/exercise.hpp"

namespace tracecmp::workshop {

/// What is run decides what is compared, and so what a pass can claim.
enum class Runs : std::uint8_t { cpp_effect, script, program };

bool is_program(const subjects::Subject& subject);

/// Holds `text` under the exercise's file name, in the cache.
std::filesystem::path file_holding(const std::string& text, const Exercise& exercise);

class Reference {
public:
    /// Compiles it. Throws Trouble for a fault in the course or in the machine.
    Reference(const Exercise& exercise, const Trial& trial);

    [[nodiscard]] Runs runs() const;
    /// As the trial has it.
    [[nodiscard]] const trace::Scenario& scenario() const { return selection_.scenario; }
    /// A scenario in which it comes to its end, if the usual frame limit is too short for that.
    /// Empty if it is endless, or if the trial has a limit of its own.
    [[nodiscard]] std::optional<trace::Scenario> longer_scenario() const;

    /// Compiles an attempt as the trial asks.
    [[nodiscard]] subjects::Subject compile(const std::filesystem::path& attempt) const;
    /// Runs the two. What is in `also_ignored` is left out, besides what the trial ignores.
    [[nodiscard]] trace::Comparison beside(const subjects::Subject& attempt,
                                           const trace::Scenario& scenario,
                                           trace::Aspects also_ignored = {}) const;

    // Those two throw Trouble whether the attempt, the course or the machine is at fault. These
    // throw it only for the last two, and so tell whom to blame.

    /// The solution compiles and runs in this trial.
    void require_working_solution() const;
    /// A run of the reference is fit to judge by. One that fails or lacks what the trial looks at
    /// would refuse right answers, or let wrong ones pass.
    void require_sound(const trace::Trace& run) const;

private:
    [[nodiscard]] jobs::Selection select(jobs::RunRequest request,
                                         const std::filesystem::path& file) const;
    [[nodiscard]] jobs::Selection select_solution() const;
    [[nodiscard]] jobs::Selection select_effect(const std::string& effect) const;
    /// The names in a trial, as of a parameter or a method, are checked only by a run. So trouble
    /// there gets the lines that have such names.
    [[noreturn]] void blame_the_trial(const std::exception& trouble) const;

    const Exercise* exercise_;
    const Trial* trial_;
    /// It has no operand yet.
    jobs::RunRequest request_;
    /// Its one subject is the reference.
    jobs::Selection selection_;
};

} // namespace tracecmp::workshop
