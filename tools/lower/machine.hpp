// Pass 5, second half. The class that goes around the states, and what is left of the method. There
// is one such machine, whichever language it is then printed in.
#pragma once

#include <optional>
#include <vector>

#include "tools/lower/hoist.hpp"

namespace tracecmp::lower {

struct Machine {
    struct FinallyMethod {
        int number = 0;
        Block body;
        int line = 0;
    };

    /// The tables that its code refers to. There, the iterator now only makes a machine.
    Method method;
    FunctionId iterator = 0;
    std::vector<Field> fields;
    Block move_next;
    std::vector<FinallyMethod> finally_methods;
    Block dispose;
    /// Only an IEnumerable has one.
    std::optional<Block> get_enumerator;

    [[nodiscard]] const Function& function() const { return method.functions[iterator]; }
};

Machine build_machine(Hoisted hoisted, FunctionId iterator, const FlowGraph& graph,
                      Dialect dialect);

} // namespace tracecmp::lower
