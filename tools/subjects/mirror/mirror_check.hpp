// Is a lowered machine really a mirror of Roslyn's class? A comparison asks only that the two look
// alike to a game. This asks that they be alike inside. Where they differ, Roslyn is right.
#pragma once

#include <string>
#include <vector>

#include "tools/catalog/effect.hpp"

namespace tracecmp::mirror {

struct MirrorReport {
    /// One sentence each, in the order found. Empty if the machine is a mirror.
    std::vector<std::string> faults;
    int steps = 0;
    /// Calls of Dispose, Reset and MoveNext outside a run.
    int calls = 0;
    /// Steps that threw. Their bytes are not compared, because a throw allocates on .NET.
    int exempt_steps = 0;
};

/// Compares fields, their order, states and values after every step, the bytes of every step, and
/// the probes. The effect's name picks the C# class.
MirrorReport check_mirror(const catalog::Effect& effect, const trace::Scenario& scenario);

} // namespace tracecmp::mirror
