// The small rewrites that Roslyn makes before it looks at variables. They do not change what the
// code does, but they change which variables get fields.
#pragma once

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

/// The statement itself and its expressions, and not the blocks inside it.
void simplify(Statement& statement, Method& method, Dialect dialect);

} // namespace tracecmp::lower
