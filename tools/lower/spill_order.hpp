// An optimised build spills too (see spill.hpp). Its temporaries get no fields, so the printed code
// can keep each expression whole. But the analyses must meet the variables in the order in which
// Roslyn does, because that is the order of the fields. In `q = p switch { … }`, p comes before q.
#pragma once

#include "tools/lower/statement.hpp"

namespace tracecmp::lower {

/// Moves what Roslyn would spill out of a statement, into statements that come before it. They lack
/// the temporaries, so the result is only for the analyses, and is never printed.
Statements take_spilled_parts(Statement& statement);

} // namespace tracecmp::lower
