#include "tools/source/control_flow.hpp"

#include <algorithm>

#include "tools/source/flow_graph.hpp"
#include "tools/support/names.hpp"

namespace tracecmp::source {
namespace {

/// The one that has any of these nodes, or else the only one of that name. Null if there is none.
const FlowGraph::Function* function_of(const FlowGraph& graph,
                                       const std::vector<FlowGraph::Id>& nodes,
                                       const std::string& name) {
    if (!nodes.empty()) return &graph.functions[graph.nodes[nodes.front()].function];
    const auto is_named = [&](const auto& it) { return !name.empty() && same_name(it.name, name); };
    if (std::ranges::count_if(graph.functions, is_named) != 1) return nullptr;
    return &*std::ranges::find_if(graph.functions, is_named);
}

/// Adds the empty lines and the comments that are all that stands between two of them.
std::vector<int> with_empty_lines(const std::set<int>& lines, const trace::Source& source) {
    std::vector<int> all;
    for (const int line : lines) {
        int gap = all.empty() ? line : all.back() + 1;
        const int first = gap;
        while (gap < line && (source.line(gap).empty() || source.line(gap).starts_with("//")))
            ++gap;
        for (int next = gap == line ? first : line; next <= line; ++next) all.push_back(next);
    }
    return all;
}

} // namespace

std::vector<int> lines_between(const trace::Identity& run, const StepEnds& step,
                               const std::set<int>& sure_awaits) {
    using Node = FlowGraph::Node;
    using enum StepEnds::Stop;
    const FlowGraph graph = flow_graph_of(run, step.state, sure_awaits);
    std::vector starts = graph.nodes_at(step.from, Node::Kind::after_suspension);
    std::vector stops = graph.nodes_at(step.to, Node::Kind::before_suspension);
    if (step.from != 0 && starts.empty()) return {};
    const auto* function = function_of(graph, step.from != 0 ? starts : stops, step.coroutine);
    if (function == nullptr) return {};

    // Each step of a state machine is a new call of its MoveNext.
    if (step.from == 0 || run.style == trace::Style::lowered) starts = {function->entry};
    if (step.stop == returned) stops = {function->exit};
    const std::set ahead = graph.reached_from(starts, &Node::next);
    const std::set behind =
        step.stop == unknown ? ahead : graph.reached_from(stops, &Node::previous);

    std::set<int> lines;
    for (const FlowGraph::Id id : ahead) {
        const Node& node = graph.nodes[id];
        if (node.first_line == 0 || !behind.contains(id)) continue;
        for (int line = node.first_line; line <= node.last_line; ++line) lines.insert(line);
    }
    return with_empty_lines(lines, run.source);
}

} // namespace tracecmp::source
