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
// No yield can come between those lines, so an optimised build keeps the temporaries on the stack.
// The printed code can then mostly keep the expression whole.
#pragma once

#include <cstdint>
#include <string>

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

/// Thrown for code that the passes cannot write out as Roslyn does.
struct NotLowered {
    int line = 0;
    /// As in "a switch expression in a guard".
    std::string what;
};

/// Which switch expressions to take apart. Each includes those before it.
enum class Spill : std::uint8_t {
    /// Those in which a lambda captures the variable of an arm. Its closure needs a block.
    for_closures,
    /// Those of an iterator, because a debug build gives most of the temporaries fields.
    for_debugger,
    /// For the analyses. The result is never printed, so nothing is refused.
    everything,
};

/// The method's foreach, using and lock statements have been written out.
Method spill(Method method, Spill which);

/// Throws NotLowered if the guard of a case or an arm would have to be taken apart.
void check_guard(const Expression& guard, int line);

/// A debug build also has a field for each value that a pattern takes out of its subject. This adds
/// them to the block. The printed code leaves them unused, because it keeps the pattern whole.
void add_tested_values(const std::vector<TypeId>& types, Block& block, Method& method, int line);

} // namespace tracecmp::lower
