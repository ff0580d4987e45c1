// Looks for scenarios in which a script runs the code that it has not run yet.
#pragma once

#include <vector>

#include "tools/prove/port/rehearsal.hpp"
#include "tools/support/flag_values.hpp"

namespace tracecmp::prove {

/// Another scenario than the first, and the flags that make it so.
struct Variation {
    FlagValues flags;
    trace::Scenario scenario;
};

/// Tries the rehearsal's aims on top of `first`, and gives those that reach something of `missed`
/// that none before them has. It runs only the script, and at most `most_tries` times.
std::vector<Variation> aimed_scenarios(const trace::Scenario& first,
                                       std::vector<trace::Unreached> missed, Rehearsal& rehearsal);

inline constexpr int most_tries = 24;

} // namespace tracecmp::prove
