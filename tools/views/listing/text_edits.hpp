// The few ways of taking text apart that tidying GCC's dump needs.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tracecmp::views {

/// Always one more than there are line breaks.
std::vector<std::string> trimmed_lines(std::string_view text);

/// Of the string literal, the word or the one symbol with which `text` begins. A number is a word,
/// with its point and exponent; and so is a name that GCC made up, such as D.1234.
std::size_t token_length(std::string_view text);

/// Where the bracket closes that was opened just before `text`; its size if it never does.
std::size_t closing_bracket(std::string_view text, char open, char close);

void replace_all(std::string& text, std::string_view from, std::string_view to);

} // namespace tracecmp::views
