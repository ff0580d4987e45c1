// A value on its way into a string. Its text is scratch memory and is charged to nobody: the string
// that takes it in decides what the script pays.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

#include "coroutines/engine/allocation_label.hpp"
#include "coroutines/unity/text/number_format.hpp"
#include "coroutines/unity/text/text.hpp"

namespace tracecmp::unity {

struct Formatted {
    /// Spaces fill the width: on the left if it is positive, and on the right if it is negative.
    Formatted(Text text, int width) : bytes{text.bytes()} {
        const int spaces = width == 0 ? 0 : std::abs(width) - text.length();
        if (spaces > 0)
            bytes.insert(width > 0 ? 0 : bytes.size(), static_cast<std::size_t>(spaces), ' ');
    }

    std::string bytes;
};

inline std::string to_text(const Formatted& part) { return part.bytes; }

/// The hole {value,width:format} of an interpolated string. It takes any value that has a to_text,
/// here or in the value's own namespace. If that takes no format, the format is ignored.
template <class Value>
Formatted formatted(const Value& value, std::string_view format, int width = 0) {
    const engine::AllocationLabel scratch{engine::Purpose::engine};
    if constexpr (requires { to_text(value, format); })
        return {to_text(value, format), width};
    else
        return {to_text(value), width};
}

} // namespace tracecmp::unity
