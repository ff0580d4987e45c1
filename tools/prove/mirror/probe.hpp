// Calls on a machine that Unity never makes, and that a run therefore never shows: Dispose at each
// suspension point, Reset, and MoveNext after the end. The C# host does the same to Roslyn's class.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/record/variant_runs.hpp"

namespace tracecmp::prove {

/// One call, and what it left behind.
struct Action {
    std::string call;
    std::optional<bool> returned;
    /// The exception's type in C#, if any.
    std::string threw;
    /// Holds the machine's state, current and fields.
    trace::Step machine;
    trace::Scene scene;
    std::vector<std::string> log;
};

struct Probe {
    std::string type;
    /// How many times MoveNext was called first.
    int moves = 0;
    std::vector<Action> actions;
};

/// Makes the same calls as `like`, on a machine from `make`. The MoveNext after a Dispose goes to
/// the disposed machine; every other call gets a fresh one, in a fresh world.
Probe probe(const record::LoweredEffect& make, const std::string& script,
            const trace::Scenario& scenario, const Probe& like);

/// The C# name of the machine that `make` makes.
std::string machine_type(const record::LoweredEffect& make);

} // namespace tracecmp::prove
