#include "tools/port/places.hpp"

namespace tracecmp::port {
namespace {

Passing passing_as_in(const Expression& operand) {
    return operand.storage == Expression::Storage::none ? Passing::as_copy
                                                        : Passing::by_readonly_reference;
}

Passing passing_of_object(const Script& script, const Member& member, const Expression& object) {
    if (script.types[member.owner].kind != Type::Kind::structure || member.is_field())
        return Passing::by_value;
    // Of Unity's methods, only one with no result changes its struct.
    const Member& code = member.getter ? script.members[*member.getter] : member;
    if (member.is_users ? !code.is_readonly : script.types[member.type].is("void"))
        return object.storage == Expression::Storage::variable ? Passing::by_reference
                                                               : Passing::as_copy;
    return member.is_users ? passing_as_in(object) : Passing::by_value;
}

} // namespace

Passing passing_of(const Script& script, const lower::Method& method, const Expression& call,
                   const Expression& operand) {
    using enum Expression::Kind;
    auto index = static_cast<std::size_t>(&operand - call.operands.data());
    if (call.kind == local_call) {
        // The closures pass may have put parameters of its own before the author's.
        const std::vector<VariableId>& all = method.functions[call.id].parameters;
        const lower::Variable& parameter =
            method.variables[all[all.size() - call.operands.size() + index]];
        if (parameter.modifier == lower::Variable::Modifier::in) return passing_as_in(operand);
        return parameter.is_reference() ? Passing::by_reference : Passing::by_value;
    }
    if (!call.member || call.kind == method_group || call.kind == compound)
        return Passing::by_value;

    const Member& callee = script.members[*call.member];
    if (object_of(call) != nullptr && index-- == 0)
        return passing_of_object(script, callee, operand);
    const Member::Parameter& parameter = callee.parameters[index];
    if (parameter.is_by_reference) return Passing::by_reference;
    return parameter.is_in && callee.is_users ? passing_as_in(operand) : Passing::by_value;
}

std::vector<const Expression*> targets_of(const Script& script, const lower::Method& method,
                                          const Expression& node) {
    if (node.assigns()) return {node.operands.data()};
    std::vector<const Expression*> targets;
    for (const Expression& operand : node.operands) {
        if (passing_of(script, method, node, operand) == Passing::by_reference)
            targets.push_back(&operand);
    }
    return targets;
}

const Expression* struct_around(const Script& script, const Expression& part) {
    if (part.kind != Expression::Kind::member) return nullptr;
    const Member& member = script.members[*part.member];
    const bool is_data = member.is_field() || member.kind == Member::Kind::property;
    return is_data && script.types[member.owner].kind == Type::Kind::structure ? object_of(part)
                                                                               : nullptr;
}

const Expression* object_of(const Expression& node) {
    return node.has_object ? node.operands.data() : nullptr;
}

const Expression& unboxed(const Script& script, const Expression& node) {
    const Type& type = script.types[node.type];
    const bool is_box = type.is("object") || type.is("Delegate") || type.is("MulticastDelegate");
    if (node.kind == Expression::Kind::conversion && is_box)
        return unboxed(script, node.operands.front());
    return node; // NOLINT(bugprone-return-const-ref-from-parameter): a node lives in its script.
}

} // namespace tracecmp::port
