// Reads what the preprocessor makes of a file: one text with all its headers, in which a line
// marker such as `# 12 "task.hpp"` says where the next line is from.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace tracecmp::toolchain {

/// The files that have a coroutine, and `main_file`, by their names in the line markers. Each text
/// has its macros expanded, and each token is at the line and the column that the debug information
/// gives it.
std::map<std::string, std::string> files_with_coroutines(std::string_view preprocessed,
                                                         std::string_view main_file);

/// Whether the file or any of its headers has a main.
bool declares_main(std::string_view preprocessed);

} // namespace tracecmp::toolchain
