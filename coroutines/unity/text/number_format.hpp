// ToString(format) of C#'s own types, as Mono 6.12 has it in the invariant culture.
//
// A format is empty, or one of D, E, F, G, N, P, R and X with up to two digits, or a pattern of
// 0 # . , % and literal text, such as "#,##0.00". Any other throws an Exception.
//
// One difference is known. R tries whether 15 digits of a double read back as the same number, and
// Mono's reading is not exact. So for about one double in a thousand, one of the two shows 15
// digits and the other 17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "coroutines/unity/text/text.hpp"

namespace tracecmp::unity {

std::string to_text(std::int8_t value, std::string_view format = {});
std::string to_text(std::uint8_t value, std::string_view format = {});
std::string to_text(std::int16_t value, std::string_view format = {});
std::string to_text(std::uint16_t value, std::string_view format = {});
std::string to_text(std::int32_t value, std::string_view format = {});
std::string to_text(std::uint32_t value, std::string_view format = {});
std::string to_text(std::int64_t value, std::string_view format = {});
std::string to_text(std::uint64_t value, std::string_view format = {});
std::string to_text(float value, std::string_view format = {});
std::string to_text(double value, std::string_view format = {});

// These ignore the format, as $"{value:F1}" does. Null gives the empty string.
std::string to_text(bool value, std::string_view format = {});
std::string to_text(char16_t value, std::string_view format = {});
std::string to_text(Text value, std::string_view format = {});
std::string to_text(const char* value, std::string_view format = {});
std::string to_text(std::nullptr_t value, std::string_view format = {});

/// Without this, a pointer that has no overload of its own would be written as "True".
std::string to_text(const void* value, std::string_view format = {}) = delete;

/// Whether to_text gives Mono's text for this format, and neither of the two would throw.
bool is_supported_format(std::string_view format, bool is_whole_number);

/// The shortest text that reads back as the number, as a trace shows it. A script never sees this.
std::string exact_text(float value);
std::string exact_text(double value);

} // namespace tracecmp::unity
