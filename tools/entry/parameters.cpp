#include "tools/entry/parameters.hpp"

#include <algorithm>
#include <cctype>

#include <nlohmann/json.hpp>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::entry {
namespace {

/// At the commas that are outside quotes and braces.
std::vector<std::string_view> split_parameters(std::string_view list) {
    std::vector<std::string_view> items;
    std::size_t begin = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list[i] == '"') quoted = !quoted;
        if (quoted) {
            if (list[i] == '\\') ++i;
        } else if (list[i] == '{' || list[i] == '}') {
            depth += list[i] == '{' ? 1 : -1;
        } else if (list[i] == ',' && depth == 0) {
            items.push_back(list.substr(begin, i - begin));
            begin = i + 1;
        }
    }
    if (!list.empty()) items.push_back(list.substr(begin));
    return items;
}

/// `0.5`, `{1, 0, 0}` or `"Hello"`, as --set would have it.
std::string default_text(std::string_view written) {
    if (written.starts_with('{') && written.ends_with('}'))
        return std::string{trimmed(written.substr(1, written.size() - 2))};
    const auto literal = trace::parse_json(written);
    return literal.is_string() ? literal.get<std::string>() : std::string{written};
}

bool is_identifier(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c > 127;
    });
}

} // namespace

std::vector<Setting> parameters_of(const EntryPoint::Description& effect) {
    std::vector<Setting> parameters;
    for (const std::string_view item : split_parameters(effect.parameters)) {
        const std::size_t equals = item.find('=');
        Setting parameter{std::string{trimmed(item.substr(0, equals))}};
        if (!is_identifier(parameter.name))
            throw Trouble{"write a parameter as NAME or NAME = VALUE, not '{}'", trimmed(item)};
        if (std::ranges::contains(parameters, parameter.name, &Setting::name))
            throw Trouble{"TRACECMP_EFFECT names {} twice", parameter.name};
        if (equals != std::string_view::npos)
            parameter.text = default_text(trimmed(item.substr(equals + 1)));
        parameters.push_back(std::move(parameter));
    }
    if (parameters.size() != effect.arity) {
        throw Trouble{"{} takes {} after self, but TRACECMP_EFFECT names {}", effect.function,
                      counted(static_cast<std::int64_t>(effect.arity), "parameter"),
                      parameters.size()};
    }
    return parameters;
}

} // namespace tracecmp::entry
