// A piece of C++ that is an expression. It is kept as tools/lower keeps C#: as text with holes for
// the variables, so that the passes there can move those into a closure or a state machine.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tools/lower/expression.hpp"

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
    lower::Expression text;
    Precedence precedence = Precedence::primary;
    /// Whether it only converts to its C# type's spelling, as a literal does to a String.
    bool is_loose = false;

    /// In parentheses, if it binds less tightly than that.
    [[nodiscard]] lower::Expression as(Precedence loosest) const {
        return precedence <= loosest ? text : "(" + text + ")";
    }
};

inline Code plain(std::string text) { return {lower::code(std::move(text))}; }

/// `callee(argument, argument)`, or with other brackets.
inline Code call(lower::Expression callee, const std::vector<Code>& arguments,
                 std::string_view open = "(", std::string_view close = ")") {
    std::vector<lower::Expression> texts;
    texts.reserve(arguments.size());
    for (const Code& argument : arguments) texts.push_back(argument.text);
    return {std::move(callee) + open + joined(std::move(texts), ", ") + close};
}

inline Code call(std::string callee, const std::vector<Code>& arguments,
                 std::string_view open = "(", std::string_view close = ")") {
    return call(lower::code(std::move(callee)), arguments, open, close);
}

} // namespace tracecmp::port
