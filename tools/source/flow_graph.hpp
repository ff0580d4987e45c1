#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "tools/trace/trace.hpp"

namespace tracecmp::source {

/// A control-flow graph of a whole file. Each pair of braces that is not a block counts as a
/// function, with no edge to what is around it. For a class or an initializer that does no harm.
struct FlowGraph {
    using Id = std::size_t;

    struct Node {
        /// A statement that suspends has two nodes, one for each side of its suspension.
        enum class Kind : std::uint8_t { plain, jump, before_suspension, after_suspension };

        std::size_t function = 0;
        /// Both are 0 in a node that only joins edges.
        int first_line = 0;
        int last_line = 0;
        Kind kind = Kind::plain;
        std::vector<Id> next;
        std::vector<Id> previous;
    };

    struct Function {
        std::string_view name;
        Id entry = 0;
        Id exit = 0;
    };

    std::vector<Node> nodes;
    std::vector<Function> functions;

    [[nodiscard]] std::vector<Id> nodes_at(int line, Node::Kind kind) const {
        std::vector<Id> found;
        for (Id id = 0; id < nodes.size(); ++id) {
            const Node& node = nodes[id];
            if (node.kind == kind && node.first_line <= line && line <= node.last_line)
                found.push_back(id);
        }
        return found;
    }

    [[nodiscard]] std::set<Id> reached_from(std::vector<Id> pending,
                                            std::vector<Id> Node::* edges) const {
        std::set<Id> reached;
        while (!pending.empty()) {
            const Id id = pending.back();
            pending.pop_back();
            if (!reached.insert(id).second) continue;
            for (const Id neighbour : nodes[id].*edges) pending.push_back(neighbour);
        }
        return reached;
    }
};

/// The graph of a run's source, whose text it refers to. If that is a state machine, its switch
/// takes the case `state`. An await always suspends if its line is among `sure_awaits`, and
/// otherwise may.
FlowGraph flow_graph_of(const trace::Identity& run, int state, const std::set<int>& sure_awaits);

} // namespace tracecmp::source
