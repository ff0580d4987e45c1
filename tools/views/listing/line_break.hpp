#pragma once

#include <cstddef>
#include <string_view>

namespace tracecmp::views {

/// How many bytes of printable `text` go on its first line, of `width` columns: one code point at
/// least. Prose breaks at the last space that fits. Code breaks where a programmer would: outside
/// brackets, and after a comma or an assignment. A word is broken only if there is no other way.
std::size_t first_line_length(std::string_view text, std::size_t width, bool is_prose);

} // namespace tracecmp::views
