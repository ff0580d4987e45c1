// The translator. It turns a Unity script into three C++ files, one for each variant. It does no
// I/O, and is best read in this order, header first:
//
//   1. script                      the script's types and members, with their code as typed trees
//   2. translation, names, types   what has been taken in so far, and what it is called in C++
//   3. spellings                   the one table from a member of Unity's or C#'s to C++
//   4. places, uses, effects       what is a variable, what is captured, and where order matters
//   5. method_scope                what a member's own variables and functions are called
//   6. code, expression_printer    the one printer of expressions; literals prints the constants
//   7. body_printer, member_code   statements and members, as their author wrote them
//   8. machines                    the same after the passes of tools/lower, as a state machine
//   9. statics, hooks, restarts    what runs before the scene, and what may be started twice
//  10. file, lines                 the classes around it all, and the layout
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tools/port/script.hpp"

namespace tracecmp::port {

enum class Variant : std::uint8_t { lowered, generator, awaitable };
inline constexpr auto variant_names =
    std::to_array<std::string_view>({"lowered", "generator", "awaitable"});

/// What the C# host runs. A port has these, the messages that Unity sends, and all that they use.
struct Entries {
    struct Method {
        std::string name;
        std::vector<std::string> parameters;
    };

    /// By their identities.
    std::string script_class;
    std::vector<std::string> other_classes;
    std::vector<Method> methods;
};

/// A line of C# that has no translation.
struct Refusal {
    std::size_t file = 0;
    int line = 0;
    /// The member or the construct: "Physics.Raycast", "a `lock` statement".
    std::string what;

    auto operator<=>(const Refusal&) const = default;
};

struct Port {
    /// As in "camera_shake_generator.cpp".
    std::string file_name;
    std::string text;
    /// For each line of the text, the line of C# that it came from, or 0.
    std::vector<Place> origins;
    /// In the order of the source. If there are any, the text is of no use.
    std::vector<Refusal> refusals;
    /// The script's methods that it lacks, because nothing that runs uses them.
    std::vector<std::string> left_out;
    /// The lines of C# that hold only methods which it lacks: a file's index, and a line.
    std::set<std::pair<std::size_t, int>> lines_left_out;
};

/// Throws Trouble if the script lacks one of the entries.
Port translate(const Script& script, const Entries& entries, Variant variant,
               lower::Dialect dialect);

} // namespace tracecmp::port
