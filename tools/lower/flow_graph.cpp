#include "tools/lower/flow_graph.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "tools/lower/jumps.hpp"
#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

/// The loose end of an edge. Empty after a jump, where control cannot run on.
using Edge = std::optional<NodeId>;
using Node = FlowGraph::Node;

/// Adds nodes in the order of the code. `last_` is the loose end of the edge to the next one.
class GraphBuilder {
public:
    explicit GraphBuilder(const Method& method) : method_{method} { graph_.nodes.emplace_back(); }

    FlowGraph build(const Block& body) && {
        visit(body);
        for (const auto& [from, label] : jumps_) connect(from, labels_.at(label));
        drop_unreachable();
        for (FlowGraph::Finally& block : graph_.finally_blocks) block.can_end = can_end(block);
        return std::move(graph_);
    }

private:
    struct Branches {
        Edge when_true;
        Edge when_false;
    };

    void visit(const Block& block) {
        for (const VariableId id : block.variables) {
            if (!method_.variables[id].owner) add({.kind = Node::Kind::declare, .place = {id}});
        }
        for (const Statement& statement : block.statements) {
            line_ = statement.line;
            std::visit([&](const auto& node) { visit(node); }, statement.node);
        }
    }

    void visit(const Evaluate& statement) { visit(statement.expression.flow); }

    void visit(const Declare& declare) {
        if (declare.value) visit(assignment(declare.variable, *declare.value).flow);
    }

    void visit(const BindException& bind) { visit(assignment(bind.variable, {}).flow); }

    void visit(const Yield& yield) {
        visit(yield.value.flow);
        add({.kind = Node::Kind::yield, .state = yield.state, .point = yield.point});
    }

    void visit(const Exit& exit) {
        if (exit.value) visit(exit.value->flow);
        add({.kind = exit.kind == Exit::Kind::throw_value ? Node::Kind::nop : Node::Kind::end});
        last_.reset();
    }

    void visit(const Label& label) { labels_[label.label] = add({}); }

    void visit(const Jump& jump) {
        const auto [taken, not_taken] =
            branch(jump.condition ? jump.condition->flow : Flow{Flow::Kind::always});
        jumps_.emplace_back(taken, jump.label);
        last_ = not_taken;
    }

    // An exception may come at once, so a catch or a finally can rely on nothing that the try block
    // writes. Both are therefore entered from the start of the try.
    void visit(const Try& attempt) {
        const NodeId start = add({});
        const std::size_t first_jump = jumps_.size();
        visit(attempt.body);
        for (const Try::Catch& handler : attempt.catches) {
            const Edge so_far = std::exchange(last_, start);
            add_entrance({});
            visit(handler.body);
            meet(so_far);
        }
        if (!attempt.finally) return;

        const Edge end = std::exchange(last_, start);
        const std::size_t last_jump = jumps_.size();
        const NodeId first = add_entrance({});
        visit(*attempt.finally);
        graph_.finally_blocks.push_back(
            {first, add({}), has_yield(attempt.body), attempt.finally->position});

        // The end of the try, and each jump out of it, goes through a node that stands for the
        // finally.
        const Node leave{.kind = Node::Kind::leave, .finally = graph_.finally_blocks.size() - 1};
        for (std::size_t i = first_jump; i < last_jump; ++i) {
            auto& [from, label] = jumps_[i];
            if (labels_.contains(label) && labels_[label] > start) continue;
            last_ = from;
            from = add_entrance(leave);
        }
        last_ = end;
        add_entrance(leave);
    }

    /// The other kinds of statement have been turned into those above.
    void visit(const auto& /*statement*/) { std::unreachable(); }

    void visit(const Flow& flow) {
        switch (flow.kind) {
        case Flow::Kind::sequence:
            for (const Flow& part : flow.parts) visit(part);
            break;
        case Flow::Kind::read: access(Node::Kind::read, flow); break;
        case Flow::Kind::target: access(Node::Kind::target, flow); break;
        case Flow::Kind::write: access(Node::Kind::write, flow); break;
        case Flow::Kind::maybe: {
            const Edge skipped = last_;
            visit(flow.parts[0]);
            meet(skipped);
            break;
        }
        default: {
            const auto [when_true, when_false] = branch(flow);
            last_ = when_true;
            meet(when_false);
        }
        }
    }

    /// Evaluates a condition. What it writes on the way to one answer may not be written on the way
    /// to the other, as in `a && Try(out x)`.
    Branches branch(const Flow& flow) {
        switch (flow.kind) {
        case Flow::Kind::always: return {last_, std::nullopt};
        case Flow::Kind::never: return swapped(branch({Flow::Kind::always}));
        case Flow::Kind::negation: return swapped(branch(flow.parts[0]));
        case Flow::Kind::logical_and: return while_true(flow.parts, std::identity{});
        case Flow::Kind::logical_or: return swapped(while_true(flow.parts, swapped));
        case Flow::Kind::conditional: {
            const Branches test = branch(flow.parts[0]);
            last_ = test.when_true;
            const Branches first = branch(flow.parts[1]);
            last_ = test.when_false;
            const Branches second = branch(flow.parts[2]);
            return {met(first.when_true, second.when_true),
                    met(first.when_false, second.when_false)};
        }
        default: visit(flow); return {last_, last_};
        }
    }

    /// Evaluates conditions in turn, until `seen_as` makes one of them false.
    Branches while_true(const std::vector<Flow>& conditions, const auto& seen_as) {
        Branches all = seen_as(branch(conditions[0]));
        for (const Flow& condition : conditions | std::views::drop(1)) {
            last_ = all.when_true;
            const Branches next = seen_as(branch(condition));
            all = {next.when_true, met(all.when_false, next.when_false)};
        }
        return all;
    }

    static Branches swapped(Branches branches) { return {branches.when_false, branches.when_true}; }

    void access(Node::Kind kind, const Flow& flow) {
        Place place = flow.place;
        while (const auto owner = method_.variables[place.variable].owner) {
            const std::size_t fields = method_.variables[*owner].type.struct_fields;
            if (fields > 0) {
                place.path.insert(place.path.begin(),
                                  {method_.variables[place.variable].field, fields});
            } else {
                // `closure.x = …` only reads `closure`. The target has recorded that read already.
                if (kind == Node::Kind::write) return;
                kind = Node::Kind::read;
                place.path.clear();
            }
            place.variable = *owner;
        }
        add({.kind = kind, .line = flow.line, .place = std::move(place)});
    }

    NodeId add(Node node) {
        if (node.line == 0) node.line = line_;
        graph_.nodes.push_back(std::move(node));
        const NodeId id = graph_.nodes.size() - 1;
        connect(std::exchange(last_, id), id);
        return id;
    }

    /// Roslyn takes each catch and finally block to be reachable, and what follows a finally too,
    /// even in dead code. So a local in such code may get a field.
    NodeId add_entrance(Node node) { return entrances_.emplace_back(add(std::move(node))); }

    void meet(Edge other) { connect(other, add({})); }

    Edge met(Edge one, Edge other) {
        last_ = one;
        meet(other);
        return last_;
    }

    void connect(Edge from, NodeId to) {
        if (from) graph_.nodes[*from].after.push_back(to);
    }

    /// Keeps the edges that can be reached, and fills in each node's `before`.
    void drop_unreachable() {
        std::vector<Node>& nodes = graph_.nodes;
        for (std::vector<NodeId> pending = entrances_; !pending.empty();) {
            const NodeId id = pending.back();
            pending.pop_back();
            if (std::exchange(nodes[id].is_reachable, true)) continue;
            pending.insert(pending.end(), nodes[id].after.begin(), nodes[id].after.end());
        }
        for (NodeId id = 0; id < nodes.size(); ++id) {
            if (!nodes[id].is_reachable) nodes[id].after.clear();
            for (const NodeId to : nodes[id].after) nodes[to].before.push_back(id);
        }
    }

    /// The finally blocks inside this one come before it in the list, so their answers are known.
    [[nodiscard]] bool can_end(const FlowGraph::Finally& block) const {
        std::set<NodeId> reached;
        for (std::vector<NodeId> pending{block.first}; !pending.empty();) {
            const NodeId id = pending.back();
            pending.pop_back();
            const Node& node = graph_.nodes[id];
            if (node.kind == Node::Kind::leave && !graph_.finally_blocks[node.finally].can_end)
                continue;
            if (reached.insert(id).second)
                pending.insert(pending.end(), node.after.begin(), node.after.end());
        }
        return reached.contains(block.last);
    }

    const Method& method_;
    FlowGraph graph_;
    Edge last_ = 0;
    std::vector<NodeId> entrances_{0};
    int line_ = 0;
    std::map<LabelId, NodeId> labels_;
    std::vector<std::pair<Edge, LabelId>> jumps_;
};

void add_transitions(const FlowGraph& graph, NodeId start, std::set<Transition>& found) {
    const int from = graph.nodes[start].state;
    std::set<NodeId> seen;
    for (std::vector<NodeId> pending{start}; !pending.empty();) {
        const Node& node = graph.nodes[pending.back()];
        pending.pop_back();
        for (const NodeId id : node.after) {
            if (!seen.insert(id).second) continue;
            const Node& next = graph.nodes[id];
            if (next.kind == Node::Kind::yield) {
                found.insert({from, next.state});
            } else if (next.kind == Node::Kind::end) {
                found.insert({from, Transition::ended});
            } else {
                pending.push_back(id);
            }
        }
    }
}

} // namespace

FlowGraph flow_graph(const Method& method, FunctionId function) {
    const Method flat = to_jumps(method, Flatten::everything);
    return GraphBuilder{flat}.build(flat.functions[function].body);
}

std::vector<Transition> transitions(const FlowGraph& graph) {
    std::set<Transition> found;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        if (id == 0 || graph.nodes[id].kind == Node::Kind::yield) add_transitions(graph, id, found);
    }
    return {found.begin(), found.end()};
}

} // namespace tracecmp::lower
