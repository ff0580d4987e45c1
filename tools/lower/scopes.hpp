// The scopes of a method as a tree, with the functions in each and what those use from outside.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

using ScopeId = std::size_t;

/// A function's outermost block together with its parameters, or any other block with variables.
struct Scope {
    std::optional<ScopeId> parent;
    FunctionId function = 0;
    /// Its first variable, by which its block is found again. Empty for an outermost one.
    std::optional<VariableId> block;
    int position = 0;
    /// Whether one entry of its parent can enter it several times, as in a loop.
    bool repeats = false;
    /// Those of its variables that some inner function uses, in the order of first use.
    std::vector<VariableId> captured;
    /// The lambdas and local functions that stand directly in it.
    std::vector<FunctionId> functions;
};

/// What a function, or any function inside it, uses from outside itself.
struct Outside {
    std::set<ScopeId> scopes;
    std::set<FunctionId> local_functions;
};

struct Scopes {
    /// Each comes before those inside it.
    std::vector<Scope> scopes;
    // By FunctionId.
    std::vector<ScopeId> scope_around;
    std::vector<Outside> outside;
};

/// The method is desugared.
Scopes find_scopes(const Method& method, Dialect dialect);

} // namespace tracecmp::lower
