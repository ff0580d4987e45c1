// A verdict holds for one scenario. To show that a port is faithful, it is also run with other
// seeds, frame rates and stops, and with keys and values that lead to the code which has not run.
// And its state machines are held against Roslyn's classes.
#pragma once

#include <string>
#include <vector>

#include "tools/prove/port/rehearsal.hpp"
#include "tools/support/missing_flags.hpp"
#include "tools/trace/comparison.hpp"

namespace tracecmp::prove {

struct Trial {
    enum class Result : std::uint8_t {
        agreed,
        explained, ///< It diverged, where the languages are known to differ.
        diverged,  ///< Or a port crashed, or a machine was unlike Roslyn's class.
        not_run,   ///< The script itself did not run to its end.
    };

    /// What it changes of the first scenario.
    FlagValues flags;
    /// Whether its purpose is to reach more code.
    bool is_aimed = false;
    Result result = Result::not_run;
    /// Without its frames.
    trace::Comparison comparison;
    /// The steps after which each machine was compared, and the first difference if there was one.
    int machine_steps = 0;
    std::string machine_fault;
};

/// `comparison` has its frames. The script is its first trace, and the state machines its second.
/// `only_stops_differ` is what explain_stops() has said of it.
Trial judged(trace::Comparison comparison, bool only_stops_differ = false);

/// A statement that was not translated has no port to be compared with, so it is not missed. A
/// suspension point still is, because it shows that a whole coroutine was left out.
void pass_over_unported_statements(trace::Comparison& first, const Rehearsal& rehearsal);

/// The subjects are those of `first`, which has been run.
std::vector<Trial> further_trials(const std::vector<subjects::Subject>& subjects,
                                  const trace::Comparison& first, Rehearsal& rehearsal);

/// Has `first` name only the code that the script has run neither there nor in a trial in which its
/// ports were compared. The ports' own lines stand for the same code, and are left out.
void keep_only_never_reached(trace::Comparison& first, const std::vector<Trial>& trials);

/// Explains each divergence that comes from the finally block of a coroutine that was stopped.
/// Gives whether the subjects, which are those of `comparison`, differ in nothing else.
bool explain_stops(trace::Comparison& comparison, const std::vector<subjects::Subject>& subjects,
                   Rehearsal& rehearsal);

} // namespace tracecmp::prove
