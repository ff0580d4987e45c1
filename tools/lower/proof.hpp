// Turns what the C# host has found into the Proof of a lowering.
#pragma once

#include "tools/lower/lowering.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::lower {

/// The reply has Roslyn's "shapes", the "steps" of the run, or an "obstacle" to whatever is still
/// unchecked. docs/internals/host.md has the rest.
void note_reply(const trace::Json& reply, Lowering& lowering);

} // namespace tracecmp::lower
