#include "tools/lower/members.hpp"

#include <map>
#include <utility>

namespace tracecmp::lower {
namespace {

void add_functions_used(const Method& method, FunctionId id, std::set<FunctionId>& used) {
    if (!used.insert(id).second) return;
    for (const FunctionId other : method.functions[id].functions_used)
        add_functions_used(method, other, used);
}

/// The iterator is among them.
std::set<FunctionId> functions_used_by(const Method& method, FunctionId iterator) {
    std::set<FunctionId> used;
    add_functions_used(method, iterator, used);
    return used;
}

} // namespace

Expression name_of(const Type& type) {
    if (type.is_closure) return generated(type.name) + type.type_arguments;
    return code(type.shown());
}

Member field_member(const Field& field, std::string_view access) {
    return {access + name_of(field.type) + " " + generated(field.name) + ";"};
}

Expression heading_of(const Method& method, FunctionId function, Expression name) {
    const Function& it = method.functions[function];
    std::vector<Expression> parameters;
    for (const VariableId id : it.parameters) {
        const Variable& parameter = method.variables[id];
        parameters.push_back(parameter.modifiers + name_of(parameter.type) + " " + parameter.name +
                             parameter.default_value);
    }
    const bool is_member = function == 0 || !it.generated_name.empty();
    const std::string modifiers = std::string{it.closure ? "public " : ""} +
                                  (is_member && !it.self ? "static " : "") +
                                  (it.is_async ? "async " : "");
    return modifiers + code(it.return_type) + " " + std::move(name) + it.type_parameters.list() +
           "(" + joined(std::move(parameters), ", ") + ")" + it.type_parameters.constraints;
}

Member function_member(const Method& method, FunctionId function) {
    const Function& it = method.functions[function];
    return {.heading = heading_of(method, function, generated(it.method_name())),
            .body = it.body,
            .line = it.first_line};
}

std::set<ClosureId> closures_used_by(const Method& method, FunctionId iterator) {
    std::set<ClosureId> used;
    for (const FunctionId id : functions_used_by(method, iterator)) {
        const std::set<ClosureId>& more = method.functions[id].closures_used;
        used.insert(more.begin(), more.end());
    }
    return used;
}

Members with_closures(const Method& method, FunctionId iterator, Members own) {
    std::map<std::optional<ClosureId>, Members> by_class;
    by_class[method.functions[iterator].closure] = std::move(own);
    for (const FunctionId id : functions_used_by(method, iterator)) {
        if (id != iterator)
            by_class[method.functions[id].closure].push_back(function_member(method, id));
    }

    Members all = std::move(by_class[std::nullopt]);
    for (const ClosureId id : closures_used_by(method, iterator)) {
        const Closure& closure = method.closures[id];
        Member& type = all.emplace_back((closure.type.is_class ? "sealed class " : "struct ") +
                                        name_of(closure.type) +
                                        method.functions[0].type_parameters.constraints);
        for (const Field& field : closure.fields)
            type.members.push_back(field_member(field, "public "));
        type.members.insert(type.members.end(), by_class[id].begin(), by_class[id].end());
    }
    return all;
}

} // namespace tracecmp::lower
