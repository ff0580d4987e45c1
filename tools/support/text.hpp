// Cutting and editing text, and lists of words. The pieces are views of the text that was given.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/support/mapped.hpp"

namespace tracecmp {

inline constexpr std::string_view white_space = " \t\r\n";

/// The value of an environment variable. Empty if it is not set.
std::string environment(const char* name);

/// Without any of the characters in `unwanted` at either end.
std::string_view trimmed(std::string_view text, std::string_view unwanted = white_space);

/// "a, b" gives "a" and "b". Empty items are kept, so that they can be refused.
std::vector<std::string_view> split_list(std::string_view list, char separator = ',');

/// The lines that are not empty.
std::vector<std::string_view> lines_in(std::string_view text);

/// `words` has a space on both sides of each word.
bool has_word(std::string_view words, std::string_view word);

/// Of the literal with backslash escapes that `text` begins with. One left open ends with its line.
std::size_t quoted_length(std::string_view text);

/// What is put in is not searched again.
void replace_all(std::string& text, std::string_view from, std::string_view to);

/// Only the letters A to Z change.
std::string in_lower_case(std::string_view text);

/// As it stands in an element of HTML or SVG, or in an attribute between double quotes.
std::string as_html(std::string_view text);

/// Adds `word` at the end, unless it is there already.
void add_once(std::vector<std::string>& words, std::string_view word);

/// Adds `more` at the end of `list`.
void append(auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); }

/// Of more than `most` words, the rest give way to `more`.
std::vector<std::string> at_most(std::size_t most, std::vector<std::string> words,
                                 std::string more);

/// "a yield", "an await". It goes by the first letter.
std::string with_article(std::string_view noun);

std::string joined(const std::vector<std::string>& words, std::string_view separator);
/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& words, std::string_view last = "and");

/// As listed(), but of more than `most` words the last are only counted: "a, b and 7 more".
std::string first_few(const std::vector<std::string>& words, std::size_t most = 8);

} // namespace tracecmp
