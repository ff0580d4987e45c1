#include "tools/lower/lower.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/lower/async/dispatch.hpp"
#include "tools/lower/async/handlers.hpp"
#include "tools/lower/async/machine.hpp"
#include "tools/lower/closures.hpp"
#include "tools/lower/desugar.hpp"
#include "tools/lower/fates.hpp"
#include "tools/lower/machine.hpp"
#include "tools/lower/spill/spill.hpp"
#include "tools/lower/stages.hpp"
#include "tools/lower/walk.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::lower {
namespace {

std::vector<int> points_of(const FlowGraph& graph) {
    using Node = FlowGraph::Node;
    const auto is_yield = [](const Node& node) { return node.kind == Node::Kind::yield; };
    return mapped(graph.nodes | std::views::filter(is_yield), &Node::point);
}

std::vector<std::size_t> pattern_fields(const Hoisted& hoisted) {
    std::vector<std::size_t> indices;
    for (const Variable& variable : hoisted.method.variables) {
        if (!variable.is_from_pattern || variable.is_on_stack() || variable.owner) continue;
        const auto field = std::ranges::find(hoisted.fields, *variable.field, &Field::name);
        indices.push_back(static_cast<std::size_t>(field - hoisted.fields.begin()));
    }
    return indices;
}

/// A local on the stack can be declared with `var`, but a field needs a type.
std::string field_without_type(const Hoisted& hoisted, FunctionId function) {
    const Function& own = hoisted.method.functions[function];
    if (own.async && own.async->builder.is_unknown)
        return fmt::format("the builder of {} is unknown", own.result.shown());
    std::optional<int> unknown_await;
    each_statement(own.body, [&](const Statement& statement) {
        const auto* await = statement.as<Await>();
        if (await != nullptr && !unknown_await &&
            hoisted.method.awaits[await->id].awaiter.is_unknown)
            unknown_await = statement.line;
    });
    if (unknown_await)
        return fmt::format("the type of what line {} awaits is unknown", *unknown_await);

    for (const Variable& variable : hoisted.method.variables) {
        if (variable.is_on_stack() || !variable.type.is_unknown) continue;
        return fmt::format("the type of {} at line {} is unknown",
                           variable.purpose.empty() ? variable.name : variable.purpose,
                           variable.line);
    }
    return {};
}

std::string field_without_name(const std::vector<Shape>& shapes) {
    for (const Shape& shape : shapes) {
        for (const Shape::Field& field : shape.fields) {
            if (field.type.name.empty()) return "C# has no name for the type of " + field.name;
        }
    }
    return {};
}

Shape shape_of(const Type& type, const std::vector<Field>& fields) {
    return {roslyn_name(*type.generated), mapped(fields, [](const Field& field) {
                return Shape::Field{unescaped(roslyn_name(field.name)), field.type};
            })};
}

/// A local can be declared with `var` only together with its value.
std::string local_without_name(const Method& method, const Block& move_next) {
    std::string obstacle;
    each_statement(move_next, [&](const Statement& statement) {
        const auto* declare = statement.as<Declare>();
        if (declare == nullptr) return;
        const Variable& local = method.variables[declare->variable];
        const bool has_no_value =
            !declare->value || declare->value->kind == Expression::Kind::default_value;
        if (has_no_value && local.is_on_stack() && local.type.name.empty())
            obstacle = fmt::format("C# has no name for the type of a local at line {}", local.line);
    });
    return obstacle;
}

/// Takes one function through the passes, and keeps its listing after each.
class Pipeline {
public:
    Pipeline(FunctionId function, Dialect dialect, std::string twin_suffix, Lowering& lowering)
        : function_{function}, dialect_{dialect}, twin_suffix_{std::move(twin_suffix)},
          out_{lowering} {}

    void run(const Method& method, const trace::Source& source) {
        const bool is_async = method.functions[function_].async.has_value();
        const Method desugared = desugar(method, dialect_);
        show(desugar_stage(method, desugared, function_));

        // An iterator may be a local function of an async method, whose scopes it then needs.
        const Method lifted =
            is_async ? lift_awaits(desugared) : move_handlers(desugared, function_, dialect_);
        const Method closed = with_static_closure(convert_closures(lifted, dialect_), function_);
        show(closures_stage(closed, function_));

        const FlowGraph graph = flow_graph(closed, function_);
        const LiveRanges ranges = find_live_ranges(closed, graph);
        out_.points = points_of(graph);
        if (out_.points.size() <= most_states_drawn) out_.transitions = transitions(graph);
        show(analysis_stage(closed, function_, ranges, out_));

        const Hoisted hoisted = hoist(closed, function_, ranges, dialect_);
        out_.fates = fates_of(closed, hoisted, function_, ranges);
        show(hoist_stage(hoisted, function_));

        if (is_async) {
            finish(async_machine(hoisted, graph, ranges), hoisted);
        } else {
            for (int state = 1; state <= std::ssize(out_.points); ++state)
                out_.states.push_back(state);
            finish(build_machine(hoisted, function_, graph, dialect_), hoisted);
        }
        out_.stages.insert(out_.stages.begin(),
                           source_stage(method.functions[function_], graph, source));
        out_.stages = with_changes_marked(std::move(out_.stages));
    }

private:
    /// Brings each await to a place at which MoveNext can return and resume.
    Method lift_awaits(const Method& desugared) {
        const Method spilled = spill_awaits(desugared, function_, dialect_);
        show(spill_stage(spilled, function_));

        Method moved = number_suspensions(move_handlers(spilled, function_, dialect_), function_);
        show(handlers_stage(spilled, moved, function_));
        return moved;
    }

    AsyncMachine async_machine(const Hoisted& hoisted, const FlowGraph& graph,
                               const LiveRanges& ranges) {
        Resumable code = expand_awaits(hoisted.method, function_, graph, dialect_);
        out_.states = code.states;
        show(awaits_stage(code));

        code = add_dispatch(std::move(code), graph, ranges);
        show(dispatch_stage(code));
        return build_async_machine(std::move(code), hoisted, dialect_);
    }

    /// Notes what the check needs.
    void finish(const auto& machine, const Hoisted& hoisted) {
        show(states_stage(machine));
        const Method& method = machine.method;
        const Function& function = machine.function();
        out_.refusal = field_without_type(hoisted, function_);
        out_.is_struct = !function.machine.is_class;
        out_.shapes = {shape_of(function.machine, machine.fields)};
        for (const ClosureId id : closures_used_by(method, function_))
            out_.shapes.push_back(shape_of(method.closures[id].type, method.closures[id].fields));
        out_.twin = {text_of(print_machine(machine, function_, twin_suffix_)),
                     Speller{method, twin_suffix_}.name_of(function), pattern_fields(hoisted),
                     field_without_name(out_.shapes),
                     function.closure
                         ? roslyn_name(*method.closures[*function.closure].type.generated)
                         : ""};
        if (out_.twin.obstacle.empty())
            out_.twin.obstacle = local_without_name(method, machine.move_next);
    }

    void show(Stage stage) { out_.stages.push_back(std::move(stage)); }

    FunctionId function_;
    Dialect dialect_;
    std::string twin_suffix_;
    Lowering& out_;
};

} // namespace

Lowering lower_function(const Method& method, FunctionId function, const trace::Source& source,
                        Dialect dialect, const std::string& twin_suffix) {
    const Function& it = method.functions[function];
    const bool is_lambda = it.kind == Function::Kind::lambda;
    Lowering heading{.method = is_lambda ? method.functions[0].name : it.name,
                     .owner = method.owner.name,
                     .first_line = it.first_line,
                     .last_line = it.last_line,
                     .is_async = it.async.has_value(),
                     .is_iterator = it.iterator.has_value(),
                     .is_lambda = is_lambda};
    try {
        Lowering lowering = heading;
        Pipeline{function, dialect, twin_suffix, lowering}.run(method, source);
        if (lowering.refusal.empty()) return lowering;
        heading.refusal = lowering.refusal;
    } catch (const NotLowered& problem) {
        heading.refused_line = problem.line;
        heading.refusal =
            fmt::format("line {} has {}, and tracecmp cannot write that out as Roslyn does",
                        problem.line, problem.what);
    }
    return heading;
}

} // namespace tracecmp::lower
