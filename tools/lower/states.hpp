// Pass 5, first half. The body is cut at its yields, and the pieces become the cases of one switch
// on the state:
//
//      0       not yet started
//      1, 2…   suspended at that yield
//     -1       running, or ended
//     -2       an IEnumerable that has not been enumerated; with the newer Roslyn, also disposed
//     -3, -4…  running inside that try
#pragma once

#include <vector>

#include "tools/lower/flow_graph.hpp"

namespace tracecmp::lower {

/// A try/finally with a yield in it. Its finally block must not run each time that MoveNext
/// returns, so it becomes a method. MoveNext calls that on the way out of the try, and so does
/// Dispose.
struct Region {
    /// Counts from 1.
    int number = 0;
    /// The states in which its finally block is pending.
    std::vector<int> states;
    Block finally;
    int line = 0;
    std::vector<Region> inner;
};

struct States {
    /// Its blocks have become one, so some of its variables have new names.
    Method method;
    /// It stands for the machine's field of that name.
    VariableId state = 0;
    /// The switch on the state, in a block with the locals of all its cases.
    Block body;
    std::vector<Region> regions;

    /// `<>1__state = value;`
    [[nodiscard]] Evaluate set_state(int value) const {
        return method.assign(state, number(value));
    }
};

/// The function's variables have been hoisted.
States split_into_states(Method method, FunctionId iterator, const FlowGraph& graph);

} // namespace tracecmp::lower
