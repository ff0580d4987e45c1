#pragma once

#include <string>
#include <variant>
#include <vector>

#include "tools/trace/scenario.hpp"

namespace tracecmp::catalog {

using Argument = std::variant<int, float, std::string>;
using Arguments = std::vector<Argument>;

struct Parameter {
    std::string name;
    /// Also gives the parameter its type.
    Argument default_value;
    std::string meaning;
};

/// A value for each parameter, in order: the scenario's if it sets one, else the default. Throws
/// Trouble for a value that is not of the parameter's type.
Arguments arguments_for(const std::vector<Parameter>& parameters, const trace::Scenario& scenario);

/// As it would be typed after --set NAME=.
std::string to_text(const Argument& argument);

} // namespace tracecmp::catalog
