// The plan for the closures pass: which variables are captured, which objects they live in, and
// which of those objects each lambda and local function needs.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

/// The captured variables of one scope. It becomes a Closure.
struct Environment {
    /// In the order in which they are first captured. `this` may be among them.
    std::vector<VariableId> variables;
    /// The function that makes it.
    FunctionId function = 0;
    /// The first variable of the block that makes it. Empty for the function's outermost block.
    std::optional<VariableId> block;
    /// Where that block begins.
    int position = 0;
    /// The line of the first function that uses it.
    int first_use = 0;
    /// A struct is enough if only local functions use it, and each can take it by reference.
    bool is_struct = false;
    /// Whether a function reaches an outer environment, or `this`, through it.
    bool links_to_parent = false;
};

/// What one lambda or local function needs.
struct Needs {
    /// The innermost class among its environments. It becomes a method of that.
    std::optional<ClosureId> home;
    std::vector<ClosureId> structs;
    /// Whether it is an instance method of the user's class, if it has no home.
    bool has_this = false;
    /// Whether its delegate is kept for the next time, because it is made in a loop.
    bool is_cached = false;
    /// Its place among the member's lambdas and local functions, which is in its name.
    int number = 0;

    [[nodiscard]] bool is_nothing() const { return !home && structs.empty() && !has_this; }
};

struct Captures {
    /// In the order of their numbers, so a ClosureId is an index here too.
    std::vector<Environment> environments;
    std::map<VariableId, ClosureId> environment_of;
    /// By FunctionId.
    std::vector<Needs> needs;
};

/// The method is desugared.
Captures find_captures(const Method& method, Dialect dialect);

} // namespace tracecmp::lower
