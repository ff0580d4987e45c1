// Which operands are places, and which are values. C# hands a struct's method, a `ref` and an `in`
// the address of a variable, but of anything else the address of a copy. C++ has other ideas of
// what is a variable: to it, a List's item and an automatic property are two.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/port/script.hpp"

namespace tracecmp::port {

enum class Passing : std::uint8_t {
    by_value,
    /// By reference, but to a copy.
    as_copy,
    by_readonly_reference,
    by_reference,
};

/// How a call gets `operand`, which is one of its own. `method` is the one that the call is in.
Passing passing_of(const Script& script, const lower::Method& method, const Expression& call,
                   const Expression& operand);

/// The operands that the node may assign: the left of an assignment, and those passed by reference.
std::vector<const Expression*> targets_of(const Script& script, const lower::Method& method,
                                          const Expression& node);

/// The struct that `part` lies in, as `v` for `v.x`. Null if it is no part of one.
const Expression* struct_around(const Script& script, const Expression& part);

/// The object whose member the node names. Null if it names none, or a static one.
const Expression* object_of(const Expression& node);

/// Without the conversions to `object` and the like, which C++ has no need for.
const Expression& unboxed(const Script& script, const Expression& node);

} // namespace tracecmp::port
