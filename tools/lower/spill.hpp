// To spill an operand is to evaluate it into a temporary, in a statement of its own. That is needed
// when statements have to run in the middle of an expression: all that was evaluated before them
// must be kept meanwhile. Roslyn turns a switch expression into statements, for instance:
//
//     Move(Speed(), mode switch            float spilled = Speed();
//     {                                    int result;
//         Mode.Run => 2,                   if (mode is Mode.Run) result = 2;
//         _ => 1,                          else result = 1;
//     });                                  Move(spilled, result);
//
// No yield can come between those lines, so an optimised build keeps the temporaries on the stack,
// and the expression can stay whole (spill_order.hpp). A debug build gives most of them fields.
#pragma once

#include <string>

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

/// Thrown for code of which the passes cannot tell what Roslyn would make.
struct NotLowered {
    int line = 0;
    /// As in "a switch expression in a guard".
    std::string what;
};

/// For a debug build. The method's foreach, using and lock statements have been written out.
Method spill_switch_expressions(Method method);

/// Throws NotLowered if the guard of a case or an arm would have to be taken apart.
void check_guard(const Expression& guard, int line);

/// A debug build also has a field for each value that a pattern takes out of its subject. This adds
/// them to the block. The printed code leaves them unused, because it keeps the pattern whole.
void add_tested_values(const std::vector<TypeId>& types, Block& block, Method& method, int line);

} // namespace tracecmp::lower
