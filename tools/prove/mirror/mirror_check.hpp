// Is a lowered machine really a mirror of Roslyn's class? A comparison asks only that the two look
// alike to a game. This asks that they be alike inside. Where they differ, Roslyn is right.
#pragma once

#include <string>
#include <vector>

#include "tools/catalog/effect.hpp"
#include "tools/csharp/runtime.hpp"

namespace tracecmp::prove {

struct MirrorReport {
    /// One sentence each, in the order found. Empty if the machine is a mirror.
    std::vector<std::string> faults;
    int steps = 0;
    /// Calls of Dispose, Reset and MoveNext outside a run.
    int calls = 0;
    /// Steps that threw. Their allocations are not compared, because a throw allocates in C#.
    int exempt_steps = 0;
    /// On .NET: the differences of its newer compiler that were allowed for. One sentence each.
    std::vector<std::string> declared;
};

/// Compares fields, their order, states and values after every step, what every step allocates, and
/// the probes. The effect's name picks the C# class.
MirrorReport check_mirror(const catalog::Effect& effect, const trace::Scenario& scenario,
                          csharp::Runtime runtime);

/// For the machines of a port: their fields, states and values after every step. What they allocate
/// is not compared. The run ends at the first step with a fault.
MirrorReport check_ported_machines(const std::vector<trace::Frame>& ours,
                                   const std::vector<trace::Frame>& roslyns);

} // namespace tracecmp::prove
