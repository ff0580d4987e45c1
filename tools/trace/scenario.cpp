#include "tools/trace/scenario.hpp"

namespace tracecmp::trace {
namespace {

/// "waves[0].count" is a part of "waves", and so is "waves" itself.
bool is_part_of(std::string_view part, std::string_view whole) {
    return part.starts_with(whole) &&
           (part.size() == whole.size() || std::string_view{".["}.contains(part[whole.size()]));
}

} // namespace

void Scenario::set_typed(const std::string& name, std::string text) {
    std::erase_if(from.names, [&](const std::string& saved) {
        return is_part_of(saved, name) && parameters.erase(saved) != 0;
    });
    parameters[name] = std::move(text);
}

void Scenario::set_saved(std::string place, const std::map<std::string, std::string>& values) {
    for (const std::string& old : from.names) parameters.erase(old);
    from = {std::move(place), {}};
    const std::map<std::string, std::string> typed = parameters;
    const auto is_overridden = [&](const std::string& saved) {
        return std::ranges::any_of(
            typed, [&](const auto& whole) { return is_part_of(saved, whole.first); });
    };
    for (const auto& [name, text] : values) {
        if (is_overridden(name)) continue;
        parameters[name] = text;
        from.names.insert(name);
    }
}

} // namespace tracecmp::trace
