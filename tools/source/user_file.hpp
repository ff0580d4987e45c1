// Reading a file that the user names. What cannot be one is refused before anything is run.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "tools/trace/source.hpp"

namespace tracecmp::source {

inline constexpr std::size_t most_source_mebibytes = 1;
inline constexpr std::size_t most_trace_mebibytes = 256;

/// Throws Trouble unless it is an ordinary file of at most that size.
void check_user_file(const std::filesystem::path& path, std::size_t most_mebibytes);

/// Its bytes, after that check.
std::string read_user_file(const std::filesystem::path& path, std::size_t most_mebibytes);

/// For C++ and JSON: the bytes without a byte order mark, and with lines that end in \n. If the
/// mark is that of UTF-16, they are converted to UTF-8. Throws Trouble, which names `path`, if they
/// are not text.
std::string as_text(std::string bytes, const std::filesystem::path& path);

/// A source file as text.
trace::Source read_source(const std::filesystem::path& path);

} // namespace tracecmp::source
