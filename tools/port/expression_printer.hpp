// The one printer of expressions as C++, for all three variants. It is in seven files:
//
//   expression_printer.cpp   each kind of node, temporaries and yields
//   operators.cpp            operators and conversions
//   assignments.cpp          =, += and ++
//   calls.cpp                fields, properties and methods
//   functions.cpp            lambdas, local functions, and the nodes that the passes make
//   texts.cpp                concatenation and formatting
//   order.cpp                the order of evaluation
//
// An operand that must be evaluated before another is spilled: it goes into a temporary, and from
// then on is printed as that. A temporary is a statement of its own where there is room for one.
// Elsewhere, as in a loop's condition, it is inside a lambda that is called at once.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/port/code.hpp"
#include "tools/port/effects.hpp"
#include "tools/port/method_scope.hpp"
#include "tools/port/spellings.hpp"

namespace tracecmp::port {

class ExpressionPrinter {
public:
    /// What is done with the value of an outermost node.
    enum class Role : std::uint8_t {
        value,
        discarded, ///< It is a statement.
        step,      ///< It is discarded, at the end of a `for`'s heading.
        yielded,
        thrown,
        range, ///< What a foreach walks.
    };

    /// Whole statements, each with its semicolon.
    using Statements = std::vector<std::string>;
    /// Gives a lambda's parameters and body.
    using PrintLambda = std::function<std::string(FunctionId)>;

    /// Both must outlive it, and so must each node that it prints.
    ExpressionPrinter(MethodScope& scope, Summaries& summaries, PrintLambda print_lambda);

    /// Any temporaries are added to `before`. If that is null, they stay inside the expression.
    Code root(const Expression& node, Role role, Statements* before);

    /// Whether it matters to the script that the node may throw.
    [[nodiscard]] bool may_throw(const Expression& node) {
        return summaries_.orders_failures() && effects_.of(node).may_throw();
    }

private:
    using Nodes = std::vector<const Expression*>;
    /// One of the things that C# does in turn, to evaluate a node.
    struct Step {
        enum class Kind : std::uint8_t {
            value,
            kept,  ///< A value that needs a temporary in any case.
            check, ///< The node is a place, which is looked for but not read. That may throw.
        };
        const Expression* node = nullptr;
        Kind kind = Kind::value;
    };
    using Steps = std::vector<Step>;

    // expression_printer.cpp
    Code print(const Expression& node);
    /// Without the author's parentheses, for a node that becomes an argument.
    Code unparenthesized(const Expression& node);
    Code print_unspilled(const Expression& node);
    /// With the very type that its C# type is spelled as.
    Code exact(const Expression& node);
    /// `Type{value}`, which is a copy or a conversion.
    Code as_new(TypeId type, const Code& value) {
        return braced(translation_.spelling(type), {value});
    }
    /// For a node that is evaluated only sometimes, or after its neighbours.
    Code enclosed(const std::function<Code()>& print_it, bool has_value = true);
    Code enclosed(const Expression& node) {
        return enclosed([&] { return print(node); });
    }
    Code discarded(const Expression& node, bool may_be_statement);
    /// `if (test) action`, or an expression that does the same.
    static Code only_if(const Code& test, const Code& action, bool may_be_statement);
    Code yielded(const Expression& value);
    Code range_of(const Expression& collection);
    Code constant(TypeId type, const std::string& value);
    Code initialized(const Expression& node);
    /// A new array or List of `items`.
    Code collection_of(TypeId type, const Nodes& items);
    Code refused(const std::string& what);
    /// For a node that has no translation at all. The refusal quotes it.
    Code refused(const Expression& node);
    static bool is_untranslatable(const Expression& node);

    Code temporary(const std::string& name, TypeId type, const std::optional<Code>& value,
                   bool is_const = true);
    /// As a statement of its own, before the expression.
    void do_first(const Code& action) { before_.push_back(action.text + ';'); }
    static Nodes operands_of(const Expression& node);

    // order.cpp
    void spill(const Expression& node, const std::string& name = "value");
    /// For a node that is printed twice.
    void spill_unless_plain(const Expression& node);
    /// Spills each of them that interferes with a later one.
    void keep_order(const Nodes& nodes);
    /// With `ends_in_null_check`, the first is an object that C# tests for null after the last.
    void keep_order(const Steps& steps, bool ends_in_null_check);
    /// An operand that is passed by reference must stay a place, so only the way to it is spilled.
    void keep_order_of_call(const Expression& node);
    void check_named_arguments(const Expression& call);
    void keep_order_of_assignment(const Expression& target, const Expression& value);
    /// Adds the steps by which C# finds the place, such as `list` and `i` in `list[i].x`. With
    /// `checks`, also its tests for null and range.
    void add_steps_to(const Expression& place, bool checks, Steps& steps) const;
    [[nodiscard]] bool checks_null_early(const Expression& call) const;
    /// The call may overwrite the field that holds its own object, as `state.Exit()` does when it
    /// assigns `state`.
    bool may_be_freed(const Expression& object, const Expression& call);

    // operators.cpp
    Code unary(const Expression& node);
    Code binary(const Expression& node);
    Code equality(const Expression& node);
    Code operation(const std::string& symbol, const Code& left, const Code& right, TypeId type,
                   const std::optional<std::string>& right_constant);
    Code conversion(const Expression& node);
    Code converted(const Code& code, TypeId from, TypeId to);
    Code conditional(const Expression& node);
    /// One of the values of a `?:`, which must have the same type in C++.
    Code branch(const Expression& node) {
        return enclosed([&] { return exact(node); });
    }
    Code choice(const Expression& node);
    Code matches(const Expression& value, const Expression& constant);
    Code coalesce(const Expression& node);
    /// `subject != nullptr`. The nodes that follow a `?.` then print as members of that subject.
    Code test_subject(const Expression& subject, const Expression* rest = nullptr);
    Code if_not_null(const Expression& node, const Expression* otherwise);

    // assignments.cpp
    Code assignment(const Expression& node, bool is_value_used);
    Code compound(const Expression& node, Role role);
    Code assign_if_null(const Expression& node, Role role);
    Code in_place(const Expression& node, bool is_value_used);
    Code updated(const Expression& node);
    Code store(const Expression& target, const Code& value);
    [[nodiscard]] bool is_lvalue(const Expression& target) const;
    [[nodiscard]] bool takes_target_by_reference(const Expression& node) const;
    [[nodiscard]] bool has_own_operator(const Expression& node) const;

    // calls.cpp
    Code users_member(const Expression& node);
    Code users_call(const Expression& node, MemberId callee, const Code* assigned);
    Code library_member(const Expression& node, const Code* assigned);
    Code logged_member(const Expression& node, const Code* assigned);
    Code call_by_name(const Expression& node);
    Code expand_pattern(std::string_view pattern, const Expression& node, const Code* assigned);
    /// For the hole `$*`.
    std::string all_arguments(const Expression& node, bool is_in_braces);
    /// For a hole such as `$t1`. `form` is its letter, or else its digit.
    std::string numbered(const Expression& node, char form, std::size_t index);
    /// For an argument that no hole names.
    void drop_argument(const Expression& node, std::size_t index, bool may_be_lost);
    Code method_group(const Expression& node);
    Code argument(const Expression& node, std::size_t index);
    /// All that stands before a member's name: `target->`, `Door::`, or nothing.
    std::string access(const Expression& node, const Member& member);
    /// An operand as the call gets it, which may be as a copy.
    Code passed(const Expression& call, const Expression& operand);
    Code self(const Expression& node);
    void check_search(const Expression& node);

    // functions.cpp
    Code lambda(const Expression& node);
    Code local_call(const Expression& node);
    Code well_known(const Expression& node);
    Code new_machine(const Expression& node);

    // texts.cpp
    Code text_part(const Expression& node);
    Code formatted_part(const Expression& value, const std::string& format, int width);
    Code concatenation(const Nodes& parts);
    void check_texts(const Nodes& parts);
    void add_parts(const Expression& node, Nodes& parts) const;
    Code composite_format(const Expression& node);
    Code to_string(const Expression& node);
    /// Null unless it is a call of one of those two.
    std::optional<Code> text_method(const Expression& node);

    [[nodiscard]] const Type& type_of(const Expression& node) const {
        return translation_.type(node.type);
    }
    [[nodiscard]] const Member& member_of(const Expression& node) const {
        return translation_.member(*node.member);
    }
    [[nodiscard]] Passing passing_of(const Expression& call, const Expression& operand) const {
        return port::passing_of(translation_.script, scope_.method, call, operand);
    }

    Translation& translation_;
    MethodScope& scope_;
    Summaries& summaries_;
    EffectFinder effects_;
    PrintLambda print_lambda_;

    Statements before_;
    std::map<const Expression*, Code> spilled_;
    /// Innermost last.
    std::vector<Code> subjects_;
    /// A node may be printed twice, and the statements of its lambda only once.
    std::map<FunctionId, std::string> lambdas_;
};

/// The beginning of the node as C#, for a refusal.
std::string quoted(const lower::Method& method, Expression node);

} // namespace tracecmp::port
