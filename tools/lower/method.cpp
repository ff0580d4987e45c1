#include "tools/lower/method.hpp"

#include <utility>

#include <fmt/ranges.h>

namespace tracecmp::lower {

std::string TypeParameters::list() const {
    return names.empty() ? "" : fmt::format("<{}>", fmt::join(names, ", "));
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

LabelId Method::add_label(std::string_view role, int line) {
    labels.push_back(unused_name(fmt::format("{}_{}", role, line)));
    return labels.size() - 1;
}

} // namespace tracecmp::lower
