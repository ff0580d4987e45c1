// The static members of C#'s char. They know ASCII and Latin-1: any later character is of no class
// and has no other case, except that white space is known everywhere.
#pragma once

namespace tracecmp::unity::character {

bool is_white_space(char16_t unit);
bool is_digit(char16_t unit);
bool is_letter(char16_t unit);
bool is_letter_or_digit(char16_t unit);
bool is_upper(char16_t unit);
bool is_lower(char16_t unit);
bool is_punctuation(char16_t unit);

char16_t to_upper(char16_t unit);
char16_t to_lower(char16_t unit);

} // namespace tracecmp::unity::character
