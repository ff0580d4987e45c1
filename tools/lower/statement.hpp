// The statements of C#. Each pass removes some kinds, and the comments say which.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tools/lower/expression.hpp"

namespace tracecmp::lower {

using LabelId = std::size_t;

struct Type {
    /// As the user's file would write it. Empty for a type that C# cannot name.
    std::string name;
    /// In full, with namespaces. Two types are the same if these are.
    std::string identity;
    bool is_class = false;
    /// Whether Roslyn clears a field of this type, so that the collector can free what it held.
    bool needs_clearing = false;
    /// A ref struct, such as Span<T>, which can never be a field.
    bool is_stack_only = false;
    bool is_unknown = false;

    // Of a closure's type, whose name is a generated one.
    bool is_closure = false;
    std::string type_arguments;
    /// How many fields it has, if it is a struct.
    std::size_t struct_fields = 0;
    /// Only for a port: its place among the types of tools/port/script.hpp.
    std::optional<std::size_t> index;

    [[nodiscard]] std::string shown() const {
        return name.empty() ? identity : name + type_arguments;
    }
};

inline Type int_type() { return {"int", "System.Int32"}; }

struct Statement;
using Statements = std::vector<Statement>;

struct Block {
    /// Those whose scope it is, in the order of their declarations.
    std::vector<VariableId> variables;
    Statements statements;
    /// Where it begins in the file, in characters.
    int position = 0;
    /// Whether Roslyn has a constant or a temporary here that this tree lacks. That makes the block
    /// a scope, which matters to the numbering of lambdas.
    bool has_unlisted_variable = false;
};

/// `expression;`
struct Evaluate {
    Expression expression;
};

/// `T variable = value;`
struct Declare {
    VariableId variable = 0;
    std::optional<Expression> value;
};

/// Begins a catch block, and takes the exception into the variable.
struct BindException {
    VariableId variable = 0;
};

/// `yield return value;` The states pass removes it.
struct Yield {
    Expression value;
    /// Its number in the method, from 1.
    int state = 0;
    /// Its number in the file, which is the [n] of every view.
    int point = 0;
};

struct Exit {
    enum class Kind : std::uint8_t { yield_break, return_value, throw_value };
    Kind kind = Kind::yield_break;
    std::optional<Expression> value;
    /// The point of the yield that this `return true` stands for, or 0.
    int suspends = 0;
};

struct Label {
    LabelId label = 0;
};

/// `if (condition) goto label;`
struct Jump {
    LabelId label = 0;
    std::optional<Expression> condition;
    /// "break", "continue" or "goto case 1". It is printed so until its label is in the tree.
    std::string as_written;
};

struct If {
    Expression condition;
    Block then;
    std::optional<Block> otherwise;
};

/// The first clause of a `for` is not here, but in a Block around it.
struct Loop {
    enum class Kind : std::uint8_t { while_loop, do_loop, for_loop };
    Kind kind = Kind::while_loop;
    std::optional<Expression> condition;
    std::vector<Expression> steps;
    Block body;
    /// The variables that the condition declares. They are new in each lap.
    Block lap;
    LabelId break_label = 0;
    LabelId continue_label = 0;
};

struct Switch {
    struct Case {
        /// Empty for `default`.
        std::optional<Expression> pattern;
        std::vector<VariableId> variables;
        std::optional<Expression> guard;
        /// In MoveNext: the point that this case resumes, or 0.
        int resumes = 0;
    };
    struct Section {
        std::vector<Case> cases;
        LabelId label = 0;
        Block body;
        int line = 0;
    };

    Expression selector;
    Type selector_type;
    std::vector<Section> sections;
    LabelId break_label = 0;
    /// The variables of all its sections. Desugaring turns this into a Block around the switch.
    Block scope;
};

struct Try {
    struct Catch {
        /// `catch (Exception e) when (…)`
        Expression heading;
        Block body;
    };

    Block body;
    std::vector<Catch> catches;
    std::optional<Block> finally;
};

/// The place where a local function is declared. The closures pass removes it.
struct Define {
    FunctionId function = 0;
};

// Desugaring removes the last three.

enum class Disposal : std::uint8_t {
    none,
    direct,        ///< A struct's own Dispose, which needs no box.
    as_interface,  ///< Through IDisposable, unless it is null.
    if_disposable, ///< Only the object can tell whether it is an IDisposable.
};

struct Foreach {
    /// For an enumerator, this is the whole call of GetEnumerator.
    Expression collection;
    /// Of the array, the string or the enumerator.
    Type type;
    /// 0 for an enumerator, and 1 for a string.
    int rank = 0;
    Disposal disposal = Disposal::none;
    /// The loop's variables. Its one statement assigns them, and still lacks the element's value.
    Block lap;
    Block body;
    LabelId break_label = 0;
    LabelId continue_label = 0;
};

struct Using {
    /// The variable of `using (var x = …)`, which has been declared already.
    std::optional<VariableId> variable;
    /// Otherwise the resource, and its type.
    Expression resource;
    Type type;
    Disposal disposal = Disposal::none;
    Block body;
};

struct Lock {
    Expression target;
    Type type;
    Block body;
};

struct Statement {
    /// The line of the source that it came from.
    int line = 0;
    std::variant<Block, Evaluate, Declare, BindException, Yield, Exit, Label, Jump, If, Loop,
                 Switch, Try, Define, Foreach, Using, Lock>
        node;

    template <class Kind> [[nodiscard]] Kind* as() { return std::get_if<Kind>(&node); }
    template <class Kind> [[nodiscard]] const Kind* as() const { return std::get_if<Kind>(&node); }
};

} // namespace tracecmp::lower
