#include "tools/catalog/parameter.hpp"

#include "tools/source/setting.hpp"
#include "tools/support/mapped.hpp"
#include "tools/trace/value.hpp"

namespace tracecmp::catalog {
namespace {

/// No count can show in a run beyond this, and an effect's arithmetic on it cannot overflow.
constexpr int largest_count = trace::Scenario::most_frames;

Argument parse(const Parameter& parameter, const std::string& text) {
    const source::Setting setting{parameter.name, text};
    const auto read_like = [&]<class T>(T value) -> Argument {
        if constexpr (std::same_as<T, int>)
            value = static_cast<int>(read_whole(setting, -largest_count, largest_count));
        else
            read(setting, value);
        return value;
    };
    return std::visit(read_like, parameter.default_value);
}

} // namespace

Arguments arguments_for(const std::vector<Parameter>& parameters, const trace::Scenario& scenario) {
    return mapped(parameters, [&](const Parameter& parameter) {
        const auto set = scenario.parameters.find(parameter.name);
        return set == scenario.parameters.end() ? parameter.default_value
                                                : parse(parameter, set->second);
    });
}

std::string to_text(const Argument& argument) {
    if (const auto* count = std::get_if<int>(&argument)) return std::to_string(*count);
    if (const auto* number = std::get_if<float>(&argument)) return trace::exact_text(*number);
    return std::get<std::string>(argument);
}

} // namespace tracecmp::catalog
