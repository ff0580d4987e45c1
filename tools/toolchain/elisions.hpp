#pragma once

#include <string_view>
#include <vector>

#include "tools/trace/trace.hpp"

namespace tracecmp::toolchain {

/// The frames that Clang did not allocate, from the remarks that -Rpass=coro has it print.
std::vector<trace::Elision> elisions_in(std::string_view messages);

} // namespace tracecmp::toolchain
