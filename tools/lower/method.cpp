#include "tools/lower/method.hpp"

#include <utility>

#include <fmt/ranges.h>

namespace tracecmp::lower {

Name Variable::local_name() const {
    return kind == Kind::closure ? numbered(Name::Kind::closure_local, type.generated->number)
                                 : Name{.stem = name};
}

Type generated_type(const Name& name, const TypeParameters& parameters, bool is_class) {
    std::string identity = roslyn_name(name);
    if (!parameters.names.empty())
        identity += fmt::format("<{}>", fmt::join(parameters.names, ", "));
    return {.name = identity,
            .identity = identity,
            .is_class = is_class,
            .needs_clearing = is_class,
            .generated = name,
            .type_parameters = parameters.names};
}

VariableId Method::add(Variable variable) {
    own_names.insert(variable.name);
    variables.push_back(std::move(variable));
    return variables.size() - 1;
}

std::string Method::unused_name(const std::string& wanted) {
    const auto is_taken = [&](const std::string& name) {
        return own_names.contains(name) || other_names.contains(name);
    };
    std::string name = wanted;
    // Past a few tries, a number that is likely to be free keeps this from being quadratic.
    for (std::size_t number = 2; is_taken(name); number += number < 9 ? 1 : own_names.size())
        name = fmt::format("{}_{}", wanted, number);
    own_names.insert(name);
    return name;
}

VariableId Method::add_temporary(const std::string& name, Type type, std::string purpose,
                                 int line) {
    return add({.kind = Variable::Kind::temporary,
                .name = unused_name(name),
                .type = std::move(type),
                .line = line,
                .purpose = std::move(purpose)});
}

VariableId Method::add_alias(const Field& field, std::optional<VariableId> owner) {
    return add(
        {.kind = Variable::Kind::alias, .type = field.type, .field = field.name, .owner = owner});
}

VariableId Method::add_copy(VariableId id) {
    Variable copy = variables[id];
    copy.field.reset();
    copy.owner.reset();
    copy.original = copy.original.value_or(id);
    return add(std::move(copy));
}

LabelId Method::add_label(std::string_view role, int line) {
    labels.push_back(unused_name(fmt::format("{}_{}", role, line)));
    return labels.size() - 1;
}

Expression Method::value_of(VariableId id) const {
    const bool is_self = variables[id].kind == Variable::Kind::self;
    return {.kind = is_self ? Expression::Kind::self : Expression::Kind::variable,
            .type = variables[id].type.id,
            .id = id,
            .storage = Expression::Storage::variable};
}

Evaluate Method::assign(VariableId variable, Expression value) const {
    return {assignment(value_of(variable), std::move(value))};
}

} // namespace tracecmp::lower
