// The pieces that the JSON readers are made of. Each takes a value of one shape, and throws Trouble
// that says what was expected if it finds another.
#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tools/support/trouble.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::trace::shapes {

[[noreturn]] inline void reject(std::string_view wanted, const Json& json) {
    throw Trouble{"expected {}, found {}", wanted,
                  json.is_primitive() ? json_text(json) : json.type_name()};
}

/// Reads `key` into `target` if it is there. An error says which key it was under.
template <class T> void read(const Json& object, const char* key, T& target, auto from_json) {
    if (!object.is_object()) reject("an object", object);
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) return;
    try {
        target = from_json(*found);
    } catch (const Trouble& trouble) {
        throw Trouble{"{}: {}", key, trouble.what()};
    }
}

inline bool truth(const Json& json) {
    if (!json.is_boolean()) reject("true or false", json);
    return json.get<bool>();
}

template <class Integer> Integer whole(const Json& json) {
    // Some writers give every number a point.
    if (const auto* real = json.get_ptr<const double*>();
        real != nullptr && std::abs(*real) < 1e15 && std::trunc(*real) == *real)
        return whole<Integer>(static_cast<std::int64_t>(*real));
    if (!json.is_number_integer() || !std::in_range<Integer>(json.get<std::int64_t>())) {
        reject("a whole number in range", json);
    }
    return json.get<Integer>();
}

inline std::string text(const Json& json) {
    if (!json.is_string()) reject("a string", json);
    return json.get<std::string>();
}

inline float number(const Json& json) {
    if (json.is_number()) return json.get<float>();
    if (json == "NaN") return std::numeric_limits<float>::quiet_NaN();
    if (json == "Infinity") return std::numeric_limits<float>::infinity();
    if (json == "-Infinity") return -std::numeric_limits<float>::infinity();
    reject("a number", json);
}

template <class Enum> Enum word(const Json& json) {
    if (const auto value = from_word<Enum>(text(json))) return *value;
    reject(fmt::format("a word such as \"{}\"", words<Enum>.front()), json);
}

inline auto each(auto from_json) {
    return [from_json](const Json& json) {
        if (!json.is_array()) reject("a list", json);
        std::vector<decltype(from_json(json))> items;
        for (const Json& item : json) items.push_back(from_json(item));
        return items;
    };
}

} // namespace tracecmp::trace::shapes
