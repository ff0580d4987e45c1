// What the methods of C#'s string compute and throw, apart from how a string is kept. Each throws
// NullReferenceException if `self` is null. All that they allocate, even what they return, is
// labelled as the engine's.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coroutines/unity/text/text.hpp"

namespace tracecmp::unity::string_methods {

Text not_null(Text self);

bool is_null_or_white_space(Text text);
std::string repeat(char16_t unit, int count);

char16_t unit_at(Text self, int index);

bool contains(Text self, Text value);
bool starts_with(Text self, Text value);
bool ends_with(Text self, Text value);
int index_of(Text self, Text value, int start);
int index_of(Text self, char16_t value, int start);
int last_index_of(Text self, Text value);
int last_index_of(Text self, char16_t value);

std::string substring(Text self, int start);
std::string substring(Text self, int start, int length);
std::string remove(Text self, int start);
std::string remove(Text self, int start, int count);
std::string insert(Text self, int index, Text value);
std::string replace(Text self, Text old_value, Text new_value);
std::string replace(Text self, char16_t old_unit, char16_t new_unit);
std::string to_upper(Text self);
std::string to_lower(Text self);
std::string pad_left(Text self, int width, char16_t padding);
std::string pad_right(Text self, int width, char16_t padding);
std::string trim(Text self);
std::string trim_start(Text self);
std::string trim_end(Text self);
std::vector<std::string> split(Text self, char16_t separator);

} // namespace tracecmp::unity::string_methods
