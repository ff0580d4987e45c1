// How a member uses its variables: which are read, which change, and which a lambda captures.
#pragma once

#include <map>
#include <set>

#include "tools/port/places.hpp"

namespace tracecmp::port {

struct Uses {
    std::set<VariableId> read;
    /// Those that are assigned anywhere but in their declarations, in whole or in part.
    std::set<VariableId> changed;
    /// The `ref`, `out` and `in` parameters. Any code may change what one of those refers to.
    std::set<VariableId> references;
    std::set<VariableId> captured;
    /// Those that change, and that a function captures which may outlive them. Unless the closures
    /// pass sees to them, they need a Shared.
    std::set<VariableId> shared;

    struct OfFunction {
        /// From outside itself, also by way of the functions that it calls or makes.
        std::set<VariableId> captures;
        bool uses_self = false;
        /// A lambda that is done with before its function goes on, such as a yielded WaitUntil's.
        /// It may capture by reference.
        bool is_used_in_place = false;
    };
    std::map<FunctionId, OfFunction> functions;
};

Uses find_uses(const Script& script, const lower::Method& method);

/// Whether the block names the variable, or a function that captures it.
bool mentions(const Uses& uses, const lower::Block& block, VariableId variable);

/// Whether its code, or any that it calls on `this`, passes `this` on or calls a virtual method.
bool exposes_self(const Script& script, MemberId member);

} // namespace tracecmp::port
