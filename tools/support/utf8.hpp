#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tracecmp {

struct CodePoint {
    /// Empty for a byte that begins no valid sequence.
    std::optional<char32_t> code;
    std::size_t bytes = 1;
};

/// The one at the start of `text`, which must not be empty.
CodePoint first_code_point(std::string_view text);

bool is_valid_utf8(std::string_view text);

/// Makes anyone's text safe to print: control characters, direction overrides and stray bytes
/// become escapes such as \n and \x1b. Safe text is unchanged.
std::string printable(std::string_view text);

/// How many terminal columns printable text takes.
std::size_t display_width(std::string_view text);

} // namespace tracecmp
