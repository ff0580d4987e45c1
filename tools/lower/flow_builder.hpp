// Builds a flow graph node by node, in the order of the code. This is the part for expressions: it
// derives from the tree what evaluating one does to variables. flow_graph.cpp adds the statements.
#pragma once

#include <optional>

#include "tools/lower/flow_graph.hpp"

namespace tracecmp::lower {

class FlowBuilder {
protected:
    /// The loose end of an edge. Empty after a jump, where control cannot run on.
    using Edge = std::optional<NodeId>;
    using Node = FlowGraph::Node;

    struct Branches {
        Edge when_true;
        Edge when_false;

        [[nodiscard]] Branches swapped() const { return {when_false, when_true}; }
    };

    explicit FlowBuilder(const Method& method) : method_{method} { graph_.nodes.emplace_back(); }

    void evaluate(const Expression& node);
    /// Evaluates a condition. What it writes on the way to one answer may not be written on the way
    /// to the other, as in `a && Try(out x)`.
    Branches branch(const Expression& condition);
    void access(Node::Kind kind, Place place, int line = 0);

    /// The new node follows `last_`, and takes its place.
    NodeId add(Node node);
    /// Another path joins this one.
    void meet(Edge other) { connect(other, add({})); }
    void connect(Edge from, NodeId to);

    const Method& method_;
    FlowGraph graph_;
    Edge last_ = 0;
    int line_ = 0;

private:
    void evaluate_operands(const Expression& node);
    void use_function(const Expression::Captured& captured);
    Branches match(const Expression& pattern);
    /// `second` is evaluated only where `first` is true.
    Branches both(Branches first, const Expression& second, bool is_negated = false);
    Edge met(Edge one, Edge other);
};

} // namespace tracecmp::lower
