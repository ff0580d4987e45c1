// Lambdas and local functions, and the nodes that only the passes of tools/lower make.
#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "tools/port/expression_printer.hpp"

namespace tracecmp::port {

//     Action<>{[this, count] { … }}                    One that may be kept.
//     [&] { … }                                        One that is used in place.
//     Action<>{Ref{captured}, &RunCaptured::RunLambda} One that the closures pass has moved.
Code ExpressionPrinter::lambda(const Expression& node) {
    if (!scope_.method.functions[node.id].as_written) {
        return {fmt::format("{}{{Ref{{{}}}, &{}::{}}}", translation_.spelling(node.type),
                            scope_.storage_of(*node.captured->object), scope_.owner_of(node.id),
                            scope_.function_names.at(node.id))};
    }
    const Uses::OfFunction& use = scope_.uses.functions.at(node.id);
    const bool is_as_written = scope_.closures == Closures::as_written;
    const bool is_in_place = is_as_written && use.is_used_in_place && !translation_.is_machine();
    std::vector<Code> captures;
    if (is_in_place && (use.uses_self || !use.captures.empty())) {
        captures.push_back(plain("&"));
    } else if (is_as_written) {
        if (use.uses_self) captures.push_back(plain("this"));
        if (use.uses_self && translation_.type(scope_.member.owner).kind == Type::Kind::plain_class)
            captures.push_back(plain("keep_alive = Ref{this}"));
        for (const VariableId id : use.captures)
            captures.push_back(plain((use.is_used_in_place ? "&" : "") + scope_.storage_of(id)));
    }
    const std::string type = is_in_place ? "" : translation_.spelling(node.type);
    if (!lambdas_.contains(node.id)) lambdas_[node.id] = print_lambda_(node.id);
    const Code whole{call("", captures, "[", "]").text + lambdas_[node.id]};
    return is_in_place ? whole : braced(type, {whole});
}

Code ExpressionPrinter::local_call(const Expression& node) {
    keep_order_of_call(node);
    std::string callee = scope_.function_names.at(node.id);
    std::vector<Code> arguments;
    if (const auto& captured = node.captured) {
        // A state machine is a class of its own, and must say whose static method it calls.
        callee.insert(0, captured->object ? scope_.receiver(*captured->object)
                                          : scope_.owner_of(node.id) + "::");
        for (const VariableId id : captured->structs) arguments.push_back({scope_.storage_of(id)});
    } else {
        for (const VariableId id : scope_.uses.functions.at(node.id).captures)
            arguments.push_back({scope_.storage_of(id)});
    }
    for (const Expression& operand : node.operands) arguments.push_back(passed(node, operand));
    Code printed = call(callee, arguments);
    printed.has_other_type = translation_.is_coroutine(node.type);
    return printed;
}

Code ExpressionPrinter::well_known(const Expression& node) {
    std::string first;
    bool is_pointer = false;
    if (node.operation == lower::WellKnown::get_enumerator) {
        first = range_of(node.operands.front()).as(Precedence::primary);
        is_pointer = type_of(node.operands.front()).is("IEnumerable");
    } else if (node.operation == lower::WellKnown::to_text) {
        first = text_part(node.operands.front()).text;
    } else if (!node.operands.empty()) {
        first = print(node.operands.front()).text;
        is_pointer = translation_.is_held_by_ref(node.operands.front().type);
    }
    return {fmt::format(fmt::runtime(spelling_of(node.operation).cpp), first,
                        node.operands.size() > 1 ? print(node.operands[1]).text : "",
                        fmt::arg("dot", is_pointer ? "->" : "."),
                        fmt::arg("finally", fmt::format("Finally{}", node.id)))};
}

/// Its constructor takes each of the arguments. Only an IEnumerable's takes the state too.
Code ExpressionPrinter::new_machine(const Expression& node) {
    const lower::Function& iterator = scope_.method.functions[node.id];
    std::vector<Code> arguments;
    if (iterator.iterator->is_enumerable) arguments.push_back(print(node.operands.front()));
    const auto assignments = node.operands | std::views::drop(1);
    for (const lower::Field& field : iterator.machine_arguments) {
        const auto given = std::ranges::find_if(assignments, [&](const Expression& it) {
            return scope_.method.variables[it.operands.front().id].field == field.name;
        });
        arguments.push_back(given != assignments.end() ? print(given->operands.back())
                                                       : plain(scope_.type_of(field.type) + "{}"));
    }
    return call("make<" + scope_.class_names.at(*iterator.machine.generated) + '>', arguments);
}

} // namespace tracecmp::port
