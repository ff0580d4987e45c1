// A C++ file with a main of its own, as something that can be compared. tools/record/protocol is
// the other side.
#pragma once

#include "tools/subjects/subject.hpp"
#include "tools/toolchain/recipe.hpp"

namespace tracecmp::subjects {

/// Compiles it now, or finds it in the cache. Throws CompileError if that fails. Its run has events
/// only if `recipe` has hooks.
Subject cpp_program(const trace::Source& source, toolchain::Recipe recipe);

} // namespace tracecmp::subjects
