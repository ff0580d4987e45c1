// The compiler. It turns a C# iterator into the class that Roslyn would make of it, in six passes.
// Each is a pure function in a file of its own, and they are best read in this order:
//
//   0. statement.hpp, expression.hpp   the tree, which Roslyn has parsed and bound
//   1. desugar.hpp                     foreach, using, lock, loops, if and switch become jumps
//   2. closures.hpp                    captured variables move into objects
//   3. flow_graph.hpp, liveness.hpp    which variables are needed after a yield
//   4. hoist.hpp                       those become fields
//   5. states.hpp, machine.hpp         the body becomes MoveNext, and the class goes around it
//   6. print.hpp                       the tree becomes text again
#pragma once

#include <array>
#include <string_view>

#include "tools/lower/lowering.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::lower {

/// Those of a Lowering's stages, in order.
inline constexpr auto stage_names = std::to_array<std::string_view>(
    {"source", "desugar", "closures", "analysis", "hoist", "states"});

/// `iterator` is the method itself or one of its local functions. The result is not yet checked.
/// `twin_suffix` ends each name in its Twin.
Lowering lower_iterator(const Method& method, FunctionId iterator, const trace::Source& source,
                        Dialect dialect, const std::string& twin_suffix);

} // namespace tracecmp::lower
