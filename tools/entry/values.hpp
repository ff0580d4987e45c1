// Picks the reader in tools/source/setting.hpp that suits the type of an effect's parameter.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "lowered/runtime/string.hpp"
#include "tools/source/setting.hpp"

namespace tracecmp::entry {

using source::read;
using source::Setting;

inline void read(const Setting& setting, lowered::Ref<lowered::String>& value) {
    std::string text;
    read(setting, text);
    value = lowered::String::literal(text);
}

template <std::integral Whole> void read(const Setting& setting, Whole& value) {
    // A char may be written as itself, unless it is a digit.
    if constexpr (std::same_as<Whole, char>) {
        if (const std::string text = setting.text.value_or("");
            text.size() == 1 && (text[0] < '0' || text[0] > '9')) {
            value = text[0];
            return;
        }
    }
    constexpr auto most = std::min<std::uint64_t>(std::numeric_limits<Whole>::max(),
                                                  std::numeric_limits<std::int64_t>::max());
    value = static_cast<Whole>(
        read_whole(setting, std::numeric_limits<Whole>::min(), static_cast<std::int64_t>(most)));
}

template <class Item> void read(const Setting& setting, std::vector<Item>& list) {
    constexpr bool simple = std::is_arithmetic_v<Item> || std::same_as<Item, std::string>;
    for (const Setting& part : read_items(setting, !simple)) {
        Item item{};
        read(part, item);
        list.push_back(std::move(item));
    }
}

/// For a string_view, the string that it can view.
template <class Type> auto value_of(const Setting& setting) {
    std::conditional_t<std::same_as<Type, std::string_view>, std::string, Type> value{};
    if constexpr (requires { read(setting, value); }) {
        read(setting, value);
    } else {
        static_assert(false, "--set can fill a bool, a number, a std::string, a Vector3, a "
                             "Quaternion, a Color, a std::vector of these, or a GameObject&");
    }
    return value;
}

} // namespace tracecmp::entry
