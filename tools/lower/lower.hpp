// The compiler. It turns a C# iterator into the class that Roslyn would make of it. README.md in
// this folder follows one method through it. Each pass is a pure function, and knows no output
// language. The files are best read in this order, header first:
//
//   0. expression, statement, method        the tree, which Roslyn has parsed and bound
//   1. desugar, simplify, flatten, spill    foreach, using, lock, loops, if and switch become jumps
//   2. scopes, captures, closures           captured variables move into objects
//   3. flow_graph, flow_builder, liveness   which variables are needed after a yield
//   4. hoist, names                         those become fields
//   5. states, machine                      the body becomes MoveNext, and the class goes around it
//   6. well_known, csharp/                  the tree becomes text again
#pragma once

#include <array>
#include <string_view>

#include "tools/lower/lowering.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::lower {

/// The names that --pass takes: the source, and then passes 1 to 5.
inline constexpr auto stage_names = std::to_array<std::string_view>(
    {"source", "desugar", "closures", "analysis", "hoist", "states"});

/// `iterator` is the method itself or one of its local functions. The result is not yet checked.
/// `twin_suffix` is added to each generated name in the copy that can be compiled, so that this
/// can stand beside the original.
Lowering lower_iterator(const Method& method, FunctionId iterator, const trace::Source& source,
                        Dialect dialect, const std::string& twin_suffix);

} // namespace tracecmp::lower
