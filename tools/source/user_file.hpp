// Reading a file that the user names. What cannot be one is refused before anything is run.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "tools/trace/source.hpp"

namespace tracecmp::source {

inline constexpr std::size_t most_source_mebibytes = 1;
inline constexpr std::size_t most_trace_mebibytes = 256;

/// Whether it has a NUL, or begins with more control characters than any text would.
bool is_binary(std::string_view text);

/// Throws Trouble unless it is an ordinary file of at most that size.
void check_user_file(const std::filesystem::path& path, std::size_t most_mebibytes);

/// Its text, after that check: without a byte order mark, and with lines that end in \n. If the
/// mark is that of UTF-16, it is converted to UTF-8. Throws Trouble if the file is not text.
trace::Source read_source(const std::filesystem::path& path,
                          std::size_t most_mebibytes = most_source_mebibytes);

} // namespace tracecmp::source
