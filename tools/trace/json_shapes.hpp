// Writes and reads a value by the shape of its type: a number, a word, a list or an object.
//
// A struct says once which keys it has, in a function keys_of(value, key) that calls
//
//     key(name, member)                 for a key that is always written,
//     key(name, member, is_written)     for one that may be left out, and
//     key(name, member, is_written, parse)   where less is allowed than the member can hold.
//
// That one list serves the writer, the reader and the search for misspelt keys.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>
#include <ranges>
#include <utility>

#include <nlohmann/json.hpp>

#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::trace {

/// The writer gives keys_of() a const value, and the reader does not.
template <class T, class Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;
template <class T>
concept Keyed = requires(T& value) { keys_of(value, nullptr); };
template <class T>
concept Optional = Is<T, std::optional<typename T::value_type>>;
template <class T>
concept List = std::ranges::contiguous_range<T> && !std::convertible_to<T, std::string_view>;

/// Those of `T` follow the `names` that are given.
template <Keyed T> std::vector<std::string> key_names(std::vector<std::string> names = {}) {
    const T value;
    keys_of(value, [&](const char* name, const auto&... /*rest*/) { add_once(names, name); });
    return names;
}

Json list_of(const auto& items, auto to_json) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(to_json(item));
    return list;
}

/// Adds the keys of a struct to `object`.
Json with_keys(Json object, const Keyed auto& value);

template <class T> Json json_of(const T& value) {
    if constexpr (Keyed<T>)
        return with_keys(Json::object(), value);
    else if constexpr (List<T>)
        return list_of(value, [](const auto& item) { return json_of(item); });
    else if constexpr (Optional<T>)
        return value ? json_of(*value) : Json();
    else if constexpr (std::is_enum_v<T>)
        return word_for(value);
    else
        return value;
}

Json with_keys(Json object, const Keyed auto& value) {
    keys_of(value,
            [&](const char* name, const auto& member, bool is_written = true, auto... /*parse*/) {
                if (is_written) object[name] = json_of(member);
            });
    return object;
}

// The readers. Each throws Trouble that says what was expected if it finds another shape.

[[noreturn]] inline void reject(std::string_view wanted, const Json& json) {
    throw Trouble{"expected {}, found {}", wanted,
                  json.is_primitive() ? json_text(json) : json.type_name()};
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

inline float number(const Json& json) {
    if (json.is_number()) return json.get<float>();
    if (json == "NaN") return std::numeric_limits<float>::quiet_NaN();
    if (json == "Infinity") return std::numeric_limits<float>::infinity();
    if (json == "-Infinity") return -std::numeric_limits<float>::infinity();
    reject("a number", json);
}

/// Changes only those members of a struct that `object` has keys for.
void load_keys(const Json& object, Keyed auto& target);

template <class T> void load(const Json& json, T& target) {
    if constexpr (Keyed<T>) {
        load_keys(json, target);
    } else if constexpr (List<T>) {
        if (!json.is_array()) reject("a list", json);
        target.clear();
        for (const Json& item : json) load(item, target.emplace_back());
    } else if constexpr (Optional<T>) {
        load(json, target.emplace());
    } else if constexpr (Is<T, float>) {
        target = number(json);
    } else if constexpr (std::integral<T>) {
        target = whole<T>(json);
    } else if constexpr (std::is_enum_v<T>) {
        std::string word;
        load(json, word);
        if (!from_word<T>(word))
            reject(fmt::format("a word such as \"{}\"", words<T>.front()), json);
        target = *from_word<T>(word);
    } else {
        json.get_to(target);
    }
}

template <class T> T loaded(const Json& json) {
    T value{};
    load(json, value);
    return value;
}

/// Reads `key` into `target` if it is there, with `parse` if that is given. An error says which key
/// it was under.
void load_key(const Json& object, const char* key, auto& target, auto... parse) {
    if (!object.is_object()) reject("an object", object);
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) return;
    try {
        if constexpr (sizeof...(parse) == 0)
            load(*found, target);
        else
            target = (parse(*found), ...);
    } catch (const Trouble& trouble) {
        throw Trouble{"{}: {}", key, trouble.what()};
    }
}

void load_keys(const Json& object, Keyed auto& target) {
    keys_of(target, [&](const char* name, auto& member, bool /*is_written*/ = true, auto... parse) {
        load_key(object, name, member, parse...);
    });
}

} // namespace tracecmp::trace
