#pragma once

#include <string>
#include <string_view>

namespace tracecmp::serve {

/// 130 random bits, in letters and digits that cannot be mistaken for each other on a projector.
std::string new_key();

/// The time that it takes does not tell how much of the key was right.
bool is_same_key(std::string_view given, std::string_view key);

} // namespace tracecmp::serve
