// The one table from a symbol of C#'s or Unity's to its spelling in coroutines/unity. A member that
// is not in it is refused, unless the stand-in only logs it: see Member::logged_arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tools/port/script.hpp"

namespace tracecmp::port {

enum class Holding : std::uint8_t {
    by_value,
    by_ref,
    iterator,    ///< By a Ref in a state machine, and otherwise by value.
    instruction, ///< The same, and it is something to yield.
};

struct TypeSpelling {
    /// With "<>" at its end if it is generic.
    std::string_view csharp;
    /// $* stands for its type arguments.
    std::string_view cpp;
    Holding holding = Holding::by_value;
    /// Where a state machine's differs.
    std::string_view machine = {};
};

/// Null if the table lacks it.
const TypeSpelling* type_spelling(std::string_view name, std::size_t type_arguments);

enum class Access : std::uint8_t { use, assign };

/// The C++ for a use of the member, or for an assignment to it, as a pattern with these holes:
///
///     $0   its object                      $.   that, and the `.` or `->` that follows it
///     $1   its first argument, and so on   $*   all the arguments that the author wrote
///     $t1  that argument, as a part of a text
///     $c1  that argument, which must be a constant
///     $i1  the items of that argument, which is a `params` array
///     $v   the value that is assigned      $T   its type argument
///     $R   the type that it gives          $_   nothing: arguments that are not named may be lost
std::optional<std::string> member_spelling(const Script& script, const Member& member,
                                           Access access, bool is_for_machine);

} // namespace tracecmp::port
