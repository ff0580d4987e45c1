// Visiting a tree. Each of these takes a const tree or a mutable one, and passes on what it took.
#pragma once

#include <algorithm>

#include "tools/lower/statement.hpp"

namespace tracecmp::lower {

/// The blocks directly inside a statement, in the order of the source.
void each_block(auto& statement, const auto& visit) {
    if (auto* block = statement.template as<Block>()) visit(*block);
    if (auto* loop = statement.template as<Loop>()) visit(loop->body);
    if (auto* loop = statement.template as<Foreach>()) visit(loop->body);
    if (auto* guarded = statement.template as<Using>()) visit(guarded->body);
    if (auto* guarded = statement.template as<Lock>()) visit(guarded->body);
    if (auto* test = statement.template as<If>()) {
        visit(test->then);
        if (test->otherwise) visit(*test->otherwise);
    }
    if (auto* choice = statement.template as<Switch>()) {
        for (auto& section : choice->sections) visit(section.body);
    }
    if (auto* attempt = statement.template as<Try>()) {
        visit(attempt->body);
        for (auto& handler : attempt->catches) visit(handler);
        if (attempt->finally) visit(*attempt->finally);
        if (attempt->fault) visit(*attempt->fault);
    }
}

/// The expressions that a statement evaluates, without those in its blocks.
void each_expression(auto& statement, const auto& visit) {
    const auto visit_any = [&](auto& optional) {
        if (optional) visit(*optional);
    };
    if (auto* plain = statement.template as<Evaluate>()) visit(plain->expression);
    if (auto* declare = statement.template as<Declare>()) visit_any(declare->value);
    if (auto* yield = statement.template as<Yield>()) visit(yield->value);
    if (auto* exit = statement.template as<Exit>()) visit_any(exit->value);
    if (auto* jump = statement.template as<Jump>()) visit_any(jump->condition);
    if (auto* test = statement.template as<If>()) visit(test->condition);
    if (auto* handler = statement.template as<Catch>()) visit_any(handler->filter);
    if (auto* loop = statement.template as<Foreach>()) visit(loop->collection);
    if (auto* guarded = statement.template as<Using>()) visit_any(guarded->resource);
    if (auto* guarded = statement.template as<Lock>()) visit(guarded->target);
    if (auto* loop = statement.template as<Loop>()) {
        for (auto& step : loop->steps) visit(step);
        visit_any(loop->condition);
    }
    if (auto* choice = statement.template as<Switch>()) {
        visit(choice->selector);
        for (auto& section : choice->sections) {
            for (auto& one : section.cases) visit_any(one.guard);
        }
    }
}

/// Whether the expression is wanted, or any node below it.
bool any_node(const Expression& expression, const auto& is_wanted) {
    return is_wanted(expression) ||
           std::ranges::any_of(expression.operands,
                               [&](const Expression& it) { return any_node(it, is_wanted); });
}

/// Every statement in a block, at any depth, each before those inside it.
template <class AnyBlock, class Visit> void each_statement(AnyBlock& block, const Visit& visit) {
    for (auto& statement : block.statements) {
        visit(statement);
        each_block(statement, [&](AnyBlock& inner) { each_statement(inner, visit); });
    }
}

/// Those of a block and of all the blocks inside it, each block's before those inside it.
std::vector<VariableId> variables_in(const Block& block);

inline bool is_variable(const Expression& node) { return node.kind == Expression::Kind::variable; }

const Expression& without_conversions(const Expression& node);

/// The variables that a pattern declares.
std::vector<VariableId> bindings_of(const Expression& pattern);

/// Whether there is a switch expression in it.
bool has_choice(const Expression& expression);

/// `&&`, `||`, `?:` and `??`, which may leave out all operands but the first.
bool may_skip_operands(const Expression& node);

/// Whether the node is an arm of a switch expression, and has a `when`.
bool has_guard(const Expression& node);

/// Whether it assigns a variable, or makes or calls a function that might.
bool may_assign(const Expression& expression);

/// The heading of a catch block. Null for any other block.
const Catch* catch_in(const Block& block);

/// Whether there is a `yield return` in it.
bool has_yield(const Statement& statement);
bool has_yield(const Block& block);

/// Whether its last statement is one that control cannot run on from.
bool ends_in_jump(const Statements& statements);

} // namespace tracecmp::lower
