// A method and its closures as members of the user's class, ready to be printed.
#pragma once

#include <optional>
#include <vector>

#include "tools/lower/method.hpp"

namespace tracecmp::lower {

/// A class if it has members, a method if it has a body, and otherwise one line, such as a field.
struct Member {
    Expression heading;
    std::optional<Block> body;
    std::vector<Member> members;
    /// The line of the source that it came from, or 0.
    int line = 0;
};

using Members = std::vector<Member>;

Expression name_of(const Type& type);
Member field_member(const Field& field, std::string_view access);
/// `static IEnumerator name<T>(int count) where …`
Expression heading_of(const Method& method, FunctionId function, Expression name);
Member function_member(const Method& method, FunctionId function);

/// `own` is what has become of the iterator. This puts it in its class, and adds the closures,
/// lambdas and local functions that it uses.
Members with_closures(const Method& method, FunctionId iterator, Members own);

/// The closures that the iterator needs, or that a function which it uses needs.
std::set<ClosureId> closures_used_by(const Method& method, FunctionId iterator);

} // namespace tracecmp::lower
