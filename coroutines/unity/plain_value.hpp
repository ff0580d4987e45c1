// A value of any type, as far as a trace can show it. Plain data is kept whole. Of an object, all
// that is known is that it is not null.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "coroutines/unity/text/text.hpp"
#include "coroutines/unity/text/value_text.hpp"

namespace tracecmp::unity {

struct SomeObject {};

/// The monostate is null. A vector, a rotation or a colour is a list, and an enum is its name.
using PlainValue = std::variant<std::monostate, bool, std::int64_t, float, double, std::string,
                                std::vector<float>, SomeObject>;

template <class T> PlainValue plain_value(const T& value) {
    if constexpr (std::same_as<T, bool> || std::floating_point<T>) {
        return value;
    } else if constexpr (std::integral<T>) {
        return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_enum_v<T> && requires { to_text(value); }) {
        return to_text(value);
    } else if constexpr (std::convertible_to<T, Text>) {
        const Text text = value;
        return text.is_null() ? PlainValue{} : text.to_utf8();
    } else if constexpr (std::same_as<T, Vector2>) {
        return std::vector{value.x, value.y};
    } else if constexpr (std::same_as<T, Vector3>) {
        return std::vector{value.x, value.y, value.z};
    } else if constexpr (std::same_as<T, Quaternion>) {
        return std::vector{value.x, value.y, value.z, value.w};
    } else if constexpr (std::same_as<T, Color>) {
        return std::vector{value.r, value.g, value.b, value.a};
    } else if constexpr (requires { value == nullptr; }) {
        return value == nullptr ? PlainValue{} : SomeObject{};
    } else {
        return SomeObject{};
    }
}

} // namespace tracecmp::unity
