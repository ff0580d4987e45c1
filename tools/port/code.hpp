// An expression that has been printed as C++.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/support/text.hpp"

namespace tracecmp::port {

/// C++'s, from the tightest.
enum class Precedence : std::uint8_t {
    primary,
    unary,
    product,
    sum,
    shift,
    comparison,
    equality,
    bit_and,
    bit_xor,
    bit_or,
    logical_and,
    logical_or,
    assignment, ///< Also `?:`.
};

struct Code {
    std::string text;
    Precedence precedence = Precedence::primary;
    /// Whether its C++ type is not the one that stands for its C# type, but only converts to that.
    /// A string literal is no String, for instance.
    bool has_other_type = false;

    /// In parentheses, if it binds less tightly than that.
    [[nodiscard]] std::string as(Precedence loosest) const {
        return precedence <= loosest ? text : '(' + text + ')';
    }
};

inline Code plain(std::string text) { return {std::move(text)}; }

/// `callee(argument, argument)`, or with other brackets.
inline Code call(std::string callee, const std::vector<Code>& arguments,
                 std::string_view open = "(", std::string_view close = ")") {
    return {callee.append(open).append(joined(mapped(arguments, &Code::text), ", ")).append(close)};
}

/// `Type{argument, argument}`. What stands between braces is evaluated in order.
inline Code braced(std::string type, const std::vector<Code>& arguments) {
    return call(std::move(type), arguments, "{", "}");
}

} // namespace tracecmp::port
