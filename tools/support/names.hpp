// Matching the names that people type.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tracecmp {

/// Ignores case, dashes and underscores: TimeWarp, timewarp and time-warp are one name.
bool same_name(std::string_view a, std::string_view b);

/// Whether one of `known` is the same name.
bool has_name(const std::vector<std::string>& known, std::string_view name);

/// TimeWarp gives time_warp.
std::string snake_case(std::string_view pascal);
/// time_warp gives TimeWarp.
std::string pascal_case(std::string_view snake);

/// `assert` and `errno` count too, since they are macros.
bool is_cpp_keyword(std::string_view name);

/// The end of an error about an unknown name: "did you mean X?" if one of `known` is close,
/// and otherwise `fallback`, or without one a list of them all.
std::string suggestion(std::string_view typed, const std::vector<std::string>& known,
                       std::string_view fallback = {});

} // namespace tracecmp
