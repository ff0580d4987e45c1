// The unit that is compiled: one member of the user's class, with the lambdas and local functions
// in it. Roslyn has bound it, so every name is resolved and every variable has its type. Each pass
// takes a Method and gives a new one.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/lower/statement.hpp"

namespace tracecmp::lower {

/// Which compiler's output to match.
struct Dialect {
    /// -optimize-, which hoists every local so that a debugger can show it.
    bool is_debug = false;
    /// The Roslyn of .NET 10, whose Dispose also ends the iterator.
    bool is_newer = false;
};

struct Variable {
    enum class Kind : std::uint8_t {
        local,
        parameter,
        self,      ///< `this`
        temporary, ///< Made by desugaring, such as the enumerator of a foreach.
        closure,   ///< Holds the object in which captured variables live.
        alias,     ///< A field of such an object, as some other function reaches it.
    };

    Kind kind = Kind::local;
    std::string name;
    Type type;
    int line = 0;
    /// What stands around a parameter's type and name: "params ", and " = 1".
    std::string modifiers;
    std::string default_value;
    /// Of a temporary or a closure: "the enumerator of the foreach".
    std::string purpose;
    bool is_from_pattern = false;
    bool is_from_case = false;

    /// Its name as a field, of the closure in `owner` or else of the state machine. Empty while it
    /// is on the stack.
    std::string field;
    std::optional<VariableId> owner;

    [[nodiscard]] bool is_on_stack() const { return field.empty(); }
    /// A pattern or a catch can only declare a local. So its variable has one, even beside a field.
    [[nodiscard]] bool has_local() const { return is_on_stack() || is_from_pattern; }
    [[nodiscard]] bool is_argument() const { return kind == Kind::parameter || kind == Kind::self; }
};

struct TypeParameters {
    std::vector<std::string> names;
    /// " where T : class"
    std::string constraints;

    /// "<T, U>", or nothing.
    [[nodiscard]] std::string list() const;
};

using ClosureId = std::size_t;

struct Function {
    enum class Kind : std::uint8_t { member, lambda, local_function };
    struct Iterator {
        Type element;
        /// Whether it returns IEnumerable, and not IEnumerator.
        bool is_enumerable = false;
    };

    Kind kind = Kind::member;
    /// As the user wrote it. A lambda has none.
    std::string name;
    std::string return_type;
    TypeParameters type_parameters;
    std::vector<VariableId> parameters;
    /// Empty if it is static.
    std::optional<VariableId> self;
    Block body;
    std::optional<Iterator> iterator;
    int first_line = 0;
    int last_line = 0;
    bool is_async = false;

    /// Whether a delegate is ever made of it.
    bool is_delegate = false;
    /// Of a lambda.
    Type delegate_type;
    /// Only for a port: the index of its return type.
    std::optional<std::size_t> result;
    /// The position of the innermost loop or lambda that it is in, or -1.
    int loop_position = -1;

    // The closures pass fills in the rest.
    /// Its name as a method of its own.
    std::string generated_name;
    /// The class that it has become a method of, unless that is the user's.
    std::optional<ClosureId> closure;
    std::set<FunctionId> functions_used;
    std::set<ClosureId> closures_used;

    [[nodiscard]] const std::string& method_name() const {
        return generated_name.empty() ? name : generated_name;
    }
};

struct Field {
    std::string name;
    Type type;
};

/// The class or struct in which the captured variables of one scope live.
struct Closure {
    Type type;
    std::vector<Field> fields;
};

/// A member of the user's class that only calls the base class's. Its name goes between the two.
struct BaseWrapper {
    std::string before_name;
    std::string after_name;
};

struct Method {
    /// The user's class or struct.
    Type owner;
    bool is_in_struct = false;
    /// How many members its class declares before it. Generated names have this in them.
    int ordinal = 0;

    /// The member itself comes first.
    std::vector<Function> functions;
    std::vector<Variable> variables;
    std::vector<std::string> labels;
    std::vector<BaseWrapper> base_wrappers;
    std::vector<Closure> closures;
    /// The names in its text that are not variables. A local must not come to hide one.
    std::set<std::string> other_names;
    /// The names of its variables and labels.
    std::set<std::string> own_names;

    VariableId add(Variable variable);
    /// `wanted` if nothing in the method has that name yet, or else that with a number. It is then
    /// taken.
    std::string unused_name(const std::string& wanted);
    VariableId add_temporary(const std::string& name, Type type, std::string purpose, int line);
    /// A label such as "end_12", for the statement at that line.
    LabelId add_label(std::string_view role, int line);
};

} // namespace tracecmp::lower
