#include "tools/lower/flow_builder.hpp"

#include <utility>

namespace tracecmp::lower {
namespace {

/// Empty for what is neither a variable nor a part of one. To write a field of the user's class is
/// only to read `this`.
std::optional<Place> place_of(const Expression& node) {
    if (node.kind == Expression::Kind::variable || node.kind == Expression::Kind::binding)
        return Place{node.id};
    std::optional<Place> place = node.struct_field ? place_of(node.operands.front()) : std::nullopt;
    if (place) place->path.push_back(*node.struct_field);
    return place;
}

/// Whether it is a struct's `this`, or a part of that, and is written. Roslyn notes that use last.
bool assigns_self(const Expression& operand) {
    const Expression* whole = &operand;
    while (whole->struct_field) whole = whole->operands.data();
    return operand.access == Expression::Access::write && whole->kind == Expression::Kind::self;
}

bool is_logical(const Expression& node) {
    using enum Expression::Kind;
    return node.is(binary, "&&") || node.is(binary, "||") || node.is(unary, "!") ||
           node.kind == conditional || node.kind == pattern_test;
}

} // namespace

void FlowBuilder::evaluate(const Expression& node) {
    using enum Expression::Kind;
    if (node.constant) return;
    if (const std::optional<Place> place = node.kind == self ? Place{node.id} : place_of(node)) {
        access(Node::Kind::read, *place, node.line);
    } else if (is_logical(node)) {
        const auto [when_true, when_false] = branch(node);
        met(when_true, when_false);
    } else if (node.kind == coalesce || node.kind == if_not_null || node.is(compound, "??")) {
        evaluate(node.operands.front());
        const Edge skipped = last_;
        evaluate(node.operands.back());
        if (const auto target = place_of(node.operands.front()); target && node.kind == compound)
            access(Node::Kind::write, *target, node.line);
        meet(skipped);
    } else {
        if (node.captured) use_function(*node.captured);
        evaluate_operands(node);
        if (node.kind == thrown) last_.reset();
    }
}

/// What a node assigns, it writes after all of its operands have been evaluated.
void FlowBuilder::evaluate_operands(const Expression& node) {
    for (std::size_t turn = 0; turn < node.operands.size(); ++turn) {
        const Expression& operand = node.operands[node.evaluated(turn)];
        const std::optional<Place> place = place_of(operand);
        if (place && operand.access == Expression::Access::write) {
            access(Node::Kind::target, *place, operand.line);
        } else if (!assigns_self(operand)) {
            evaluate(operand);
        }
    }
    for (const Expression& operand : node.operands) {
        if (assigns_self(operand)) evaluate(operand);
        const std::optional<Place> place = place_of(operand);
        if (place && operand.access != Expression::Access::read)
            access(Node::Kind::write, *place, operand.line);
    }
}

/// To use a function is to read the objects that it needs. What is passed by reference counts as
/// written too.
void FlowBuilder::use_function(const Expression::Captured& captured) {
    if (captured.object) access(Node::Kind::read, {*captured.object});
    for (const VariableId closure : captured.structs) {
        access(Node::Kind::read, {closure});
        access(Node::Kind::write, {closure});
    }
}

FlowBuilder::Branches FlowBuilder::branch(const Expression& condition) {
    const std::vector<Expression>& parts = condition.operands;
    if (condition.constant == "true") return {last_, std::nullopt};
    if (condition.constant == "false") return {std::nullopt, last_};
    if (!is_logical(condition)) {
        evaluate(condition);
        return {last_, last_};
    }
    if (condition.kind == Expression::Kind::pattern_test) {
        evaluate(parts[0]);
        return match(parts[1]);
    }

    const Branches test = branch(parts[0]);
    if (condition.text == "!") return test.swapped();
    if (condition.text == "&&") return both(test, parts[1]);
    // a || b is !(!a && !b).
    if (condition.text == "||")
        return both(test.swapped(), parts[1], /*is_negated=*/true).swapped();
    last_ = test.when_true;
    const Branches first = branch(parts[1]);
    last_ = test.when_false;
    const Branches second = branch(parts[2]);
    return {met(first.when_true, second.when_true), met(first.when_false, second.when_false)};
}

FlowBuilder::Branches FlowBuilder::match(const Expression& pattern) {
    if (pattern.kind != Expression::Kind::pattern) return {last_, last_}; // A constant, or `_`.
    const auto write = [&](Expression::Access which) {
        for (const Expression& binding : pattern.operands) {
            if (binding.access != which) continue;
            access(Node::Kind::target, {binding.id}, binding.line);
            access(Node::Kind::write, {binding.id}, binding.line);
        }
        return last_;
    };
    const Edge failed = write(Expression::Access::write);
    const Branches outcome{write(Expression::Access::write_on_match), failed};
    return pattern.text == "!" ? outcome.swapped() : outcome;
}

FlowBuilder::Branches FlowBuilder::both(Branches first, const Expression& second, bool is_negated) {
    last_ = first.when_true;
    const Branches next = is_negated ? branch(second).swapped() : branch(second);
    return {next.when_true, met(first.when_false, next.when_false)};
}

void FlowBuilder::access(Node::Kind kind, Place place, int line) {
    while (const auto owner = method_.variables[place.variable].owner) {
        const std::size_t fields = method_.variables[*owner].type.struct_fields;
        if (fields > 0) {
            place.path.insert(place.path.begin(),
                              {roslyn_name(*method_.variables[place.variable].field), fields});
        } else {
            // `closure.x = …` only reads `closure`. The target has recorded that read already.
            if (kind == Node::Kind::write) return;
            kind = Node::Kind::read;
            place.path.clear();
        }
        place.variable = *owner;
    }
    add({.kind = kind, .line = line, .place = std::move(place)});
}

NodeId FlowBuilder::add(Node node) {
    if (node.line == 0) node.line = line_;
    graph_.nodes.push_back(std::move(node));
    const NodeId id = graph_.nodes.size() - 1;
    connect(std::exchange(last_, id), id);
    return id;
}

FlowBuilder::Edge FlowBuilder::met(Edge one, Edge other) {
    last_ = one;
    meet(other);
    return last_;
}

void FlowBuilder::connect(Edge from, NodeId to) {
    if (from) graph_.nodes[*from].after.push_back(to);
}

} // namespace tracecmp::lower
