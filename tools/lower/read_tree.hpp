// The tree as the C# host sends it. docs/internals/host.md has the format.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tools/lower/lowering.hpp"
#include "tools/support/mapped.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::lower {

/// `points` are those of the file, by which its yields are numbered.
Method read_method(const trace::Json& json, const std::vector<trace::SuspensionPoint>& points);

Shape read_shape(const trace::Json& json);

// A key that has no value is left out of the JSON.

auto each_of(const trace::Json& json, const char* key, const auto& read) {
    return json.contains(key) ? mapped(json[key], read) : std::vector<decltype(read(json))>{};
}

auto if_there(const trace::Json& json, const char* key, const auto& read) {
    return json.contains(key) ? std::optional{read(json[key])} : std::nullopt;
}

/// The enum's values have these names, in order.
template <class Enum>
Enum one_of(const trace::Json& name, std::initializer_list<std::string_view> names) {
    const auto* found = std::ranges::find(names, name.get<std::string>());
    if (found == names.end()) throw Trouble{"the C# host sent an unknown {}", name.dump()};
    return static_cast<Enum>(found - names.begin());
}

inline std::size_t read_id(const trace::Json& json) { return json.get<std::size_t>(); }
inline std::string read_text(const trace::Json& json) { return json.get<std::string>(); }

} // namespace tracecmp::lower
