#include "tools/lower/simplify.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tools/lower/flatten.hpp"
#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

bool does_nothing(const Block& block) {
    return std::ranges::all_of(block.statements, [](const Statement& statement) {
        if (const auto* inner = statement.as<Block>()) return does_nothing(*inner);
        if (const auto* declare = statement.as<Declare>()) return !declare->value;
        return false;
    });
}

/// An optimised build drops an empty finally block, and the catch blocks of an empty try block.
void drop_idle_handlers(Statement& statement) {
    auto* attempt = statement.as<Try>();
    if (attempt == nullptr) return;
    if (attempt->finally && does_nothing(*attempt->finally)) attempt->finally.reset();
    if (does_nothing(attempt->body)) attempt->catches.clear();
    if (!attempt->finally && attempt->catches.empty())
        statement.node = Block{std::move(attempt->body)};
}

/// What a constant condition rules out is not compiled, and so gives no variable a field.
///
///     false && x        false
///     true && x         x
///     true ? x : y      (T)x
void fold(Expression& node) {
    const bool is_and = node.is(Expression::Kind::binary, "&&");
    const bool is_logic = is_and || node.is(Expression::Kind::binary, "||");
    if (!is_logic && node.kind != Expression::Kind::conditional) return;
    const Expression& test = node.operands.front();
    if (node.constant || !test.constant || test.type != bool_type) return;

    const bool is_true = test.constant == "true";
    Expression rest = is_logic ? std::move(node.operands[is_true == is_and ? 1 : 0])
                               : cast(std::move(node.operands[is_true ? 1 : 2]), node.type);
    rest.is_parenthesized |= node.is_parenthesized;
    node = std::move(rest);
}

/// Roslyn tests the variables in `switch (a, F())` where they are, unless there is a guard. So it
/// evaluates the other items first.
void defer_variables(Switch& choice) {
    Expression& selector = choice.selector;
    if (selector.kind != Expression::Kind::tuple || has_patterns(choice)) return;
    selector.order.resize(selector.operands.size());
    std::ranges::iota(selector.order, 0);
    std::ranges::stable_partition(
        selector.order, [&](std::size_t it) { return !is_variable(selector.operands[it]); });
}

/// If `o is int x` needs a temporary, Unity's Roslyn wraps the whole test in a block for that. It
/// then no longer sees that x has a value where the test is true, and after a yield it gives x a
/// field.
void hide_assignments(const Expression& test, Method& method) {
    const Expression& subject = test.operands.front();
    const std::vector<Expression>& bindings = test.operands.back().operands;
    const bool is_in_place =
        is_variable(subject) || method.can_hold(test.operands.back(), subject.type);
    if (subject.kind == Expression::Kind::tuple || (is_in_place && test.types.empty())) return;
    for (const Expression& binding : bindings)
        method.variables[binding.id].seems_unassigned =
            binding.access == Expression::Access::write_on_match;
}

void simplify_tree(Expression& node, Method& method, Dialect dialect) {
    for (Expression& operand : node.operands) simplify_tree(operand, method, dialect);
    if (node.kind == Expression::Kind::pattern_test && !dialect.is_newer)
        hide_assignments(node, method);
    fold(node);
}

} // namespace

void simplify(Statement& statement, Method& method, Dialect dialect) {
    each_expression(statement, [&](Expression& root) { simplify_tree(root, method, dialect); });
    if (auto* choice = statement.as<Switch>()) defer_variables(*choice);
    if (!dialect.is_debug) drop_idle_handlers(statement);
}

} // namespace tracecmp::lower
