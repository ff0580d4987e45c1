// In C# a yield is a statement, so no expression is ever cut in two by one. The compiler therefore
// needs no tree of operators. It keeps an expression as the text that its author wrote, with holes
// where variables are named, and beside that the order in which those are read and written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tracecmp::lower {

// Indices into a Method's tables.
using VariableId = std::size_t;
using FunctionId = std::size_t;

/// A variable, or `this`. It is printed as wherever the variable lives by then.
struct Use {
    VariableId variable = 0;
};

/// The `this.` that a member's name implies.
struct Receiver {
    VariableId self = 0;
    /// The lambda whose method follows, if a delegate is made of the two.
    std::optional<FunctionId> delegate_to;
};

/// `base.name`. Another class can reach that only through a wrapper in the user's own.
struct BaseMember {
    VariableId self = 0;
    std::string name;
    std::size_t wrapper = 0;
};

/// The `int x` of `out int x`.
struct OutVariable {
    VariableId variable = 0;
};

/// The `x` of `o is int x`. A pattern can only declare a local, so if x lives elsewhere, it is
/// copied there at the PatternEnd.
struct PatternVariable {
    VariableId variable = 0;
};

/// These two enclose an `is` expression that declares variables.
struct PatternBegin {
    std::vector<VariableId> variables;
};
struct PatternEnd {
    std::vector<VariableId> variables;
    /// As in `o is not int x`, which assigns x when it is false.
    bool is_negated = false;
};

/// These two enclose the text of a lambda that can become a method. A query's clause cannot, nor an
/// expression tree, nor a lambda whose types C# has no name for: those are only in the flow.
struct LambdaBegin {
    FunctionId function = 0;
};
struct LambdaEnd {};

/// A local function's name. In a call, it takes in the opening parenthesis.
struct LocalFunctionUse {
    FunctionId function = 0;
    std::vector<std::string> type_arguments;
    /// Empty in a call.
    std::string delegate_type;
    bool has_arguments = false;
};

/// The name of a field, method or class that the compiler declares. It is usually not legal C#, as
/// `<>1__state` is not.
struct GeneratedName {
    std::string text;
    /// Whether it is the name of the user's own method, which the generated one replaces.
    bool is_own = false;
};

/// A type of the class library, which the user's file may have no `using` for.
struct LibraryName {
    std::string name_space;
    std::string name;
};

/// Text that a pass writes, where C# and the C++ of a port spell it differently.
struct Phrase {
    std::string csharp;
    std::string cpp;
};
struct LineBreak {
    int indent = 0;
};

using Piece = std::variant<std::string, Use, Receiver, BaseMember, OutVariable, PatternVariable,
                           PatternBegin, PatternEnd, LambdaBegin, LambdaEnd, LocalFunctionUse,
                           GeneratedName, LibraryName, Phrase, LineBreak>;

/// A variable, or a field of one that is a struct, such as `point.x`.
struct Place {
    struct Field {
        std::string name;
        /// To write them all is to write the struct.
        std::size_t fields_in_struct = 0;
    };

    VariableId variable = 0;
    std::vector<Field> path;
};

/// What evaluating an expression does to variables.
struct Flow {
    enum class Kind : std::uint8_t {
        sequence, ///< Each of the parts in turn.
        read,
        target, ///< The left of `x = …` is reached. The write follows when the right is done.
        write,
        function,    ///< A lambda is made, or a local function is used.
        logical_and, ///< a && b
        logical_or,  ///< a || b
        negation,    ///< !a
        conditional, ///< a ? b : c
        maybe,       ///< The right of ?? or ?., which may be skipped.
        always,      ///< The constant true.
        never,       ///< The constant false.
    };

    Kind kind = Kind::sequence;
    std::vector<Flow> parts;
    Place place;
    FunctionId function = 0;
    /// 0 for the line of its statement.
    int line = 0;
};

struct Expression {
    std::vector<Piece> pieces;
    Flow flow;
    /// Only a port needs its tree of operators, from which it writes the pieces again in C++. This
    /// is an index into the terms of tools/port/script.hpp.
    std::optional<std::size_t> term;
};

// The passes write their own code with these.

Expression code(Piece piece);
Expression generated(std::string name);
Expression phrase(std::string csharp, std::string cpp);
/// One after the other, in the text and in the flow.
Expression operator+(Expression left, Expression right);
Expression operator+(Expression left, std::string_view text);
Expression operator+(std::string_view text, Expression right);
/// With `between` between them.
Expression joined(std::vector<Expression> parts, std::string_view between);

Expression value_of(VariableId variable);
/// `variable = value`
Expression assignment(VariableId variable, Expression value);
/// In parentheses, unless it is plainly a name or a call.
Expression operand(Expression expression);
Expression negated(Expression condition);

} // namespace tracecmp::lower
