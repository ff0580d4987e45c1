#pragma once

#include <cstdio>
#include <string_view>

#include "tools/support/utf8.hpp"

namespace tracecmp::toolchain {

/// For whoever runs this process, before a long wait for an install or a build. A notice would come
/// too late, with the result. So this goes straight to stderr, where the installer's messages go.
inline void announce(std::string_view message) {
    std::fputs(("tracecmp: " + printable(message) + '\n').c_str(), stderr);
}

} // namespace tracecmp::toolchain
