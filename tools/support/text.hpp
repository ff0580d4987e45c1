// Cutting and editing text, and joining words. The pieces are views of the text that was given.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tracecmp {

inline constexpr std::string_view white_space = " \t\r\n";

/// Without any of the characters in `unwanted` at either end.
std::string_view trimmed(std::string_view text, std::string_view unwanted = white_space);

/// "a, b" gives "a" and "b". Empty items are kept, so that they can be refused.
std::vector<std::string_view> split_list(std::string_view list, char separator = ',');

/// The lines that are not empty.
std::vector<std::string_view> lines_in(std::string_view text);

/// What is put in is not searched again.
void replace_all(std::string& text, std::string_view from, std::string_view to);

/// Adds `word` at the end, unless it is there already.
void add_once(std::vector<std::string>& words, std::string_view word);

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& words, std::string_view last = "and");

/// As listed(), but of more than `most` words the last are only counted: "a, b and 7 more".
std::string first_few(std::vector<std::string> words, std::size_t most = 8);

} // namespace tracecmp
