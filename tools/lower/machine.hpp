// Pass 5, second half. The class that goes around the states, and what is left of the method.
#pragma once

#include <string>

#include "tools/lower/hoist.hpp"
#include "tools/lower/members.hpp"
#include "tools/lower/states.hpp"

namespace tracecmp::lower {

struct Machine {
    /// The tables that `members` refer to.
    Method method;
    /// Without its type parameters: "<Run>d__1".
    std::string class_name;
    /// The method, which now only makes an instance, and the class.
    Members members;
};

/// Runs the finally blocks that are pending in each state.
Block dispose_body(States& states, const std::vector<Field>& fields, Dialect dialect);

Machine build_machine(Hoisted hoisted, FunctionId iterator, const FlowGraph& graph,
                      Dialect dialect);

} // namespace tracecmp::lower
