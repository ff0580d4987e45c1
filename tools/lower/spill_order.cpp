#include "tools/lower/spill_order.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

using Parts = std::vector<Expression>;

/// `this` needs no temporary. Nor does a place that is assigned, but what leads to it may.
void take_operand(Expression& operand, bool is_place, Parts& first) {
    if (operand.kind == Expression::Kind::self || (is_place && is_variable(operand))) return;
    if (!is_place) {
        first.push_back(std::exchange(operand, {}));
        return;
    }
    for (Expression& input : operand.operands)
        take_operand(input, operand.struct_field.has_value(), first);
}

void take_parts(Expression& node, Parts& first);

/// For a node that is evaluated only on some paths, and so keeps its spilled parts to itself.
void put_parts_first(Expression& node) {
    Parts all;
    take_parts(node, all);
    if (all.empty()) return;
    all.push_back(std::move(node));
    node = {.operands = std::move(all)};
}

void take_parts(Expression& node, Parts& first) {
    const auto last = std::ranges::find_last_if(node.operands, has_choice).begin();
    const bool is_choice = node.kind == Expression::Kind::choice;
    if (!is_choice && last == node.operands.end()) return;

    const bool branches = may_skip_operands(node) || node.kind == Expression::Kind::if_not_null;
    if (is_choice || (branches && last != node.operands.begin())) {
        for (Expression& operand : node.operands)
            put_parts_first(operand.kind == Expression::Kind::arm ? operand.operands.back()
                                                                  : operand);
        first.push_back(std::exchange(node, {}));
        return;
    }
    for (Expression& operand : std::span{node.operands.begin(), last}) {
        put_parts_first(operand);
        take_operand(operand, operand.access == Expression::Access::write, first);
    }
    take_parts(*last, first);
}

} // namespace

Statements take_spilled_parts(Statement& statement) {
    Parts first;
    each_expression(statement, [&](Expression& root) { take_parts(root, first); });
    Statements statements;
    for (Expression& part : first)
        statements.emplace_back(statement.line, Evaluate{std::move(part)});
    return statements;
}

} // namespace tracecmp::lower
