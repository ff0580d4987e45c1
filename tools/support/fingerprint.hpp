#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tracecmp {

/// 16 hex digits that are the same on every machine, and change if an input does. It is no defence
/// against someone who looks for two inputs with one fingerprint.
std::string fingerprint(const std::vector<std::string_view>& inputs);

} // namespace tracecmp
