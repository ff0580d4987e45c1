#include "coroutines/unity/text/formatted.hpp"

#include <cstddef>
#include <cstdlib>

namespace tracecmp::unity {

Formatted::Formatted(Text text, int width) : bytes{text.bytes()} {
    if (width == 0) return;
    const int spaces = std::abs(width) - text.length();
    if (spaces > 0)
        bytes.insert(width > 0 ? 0 : bytes.size(), static_cast<std::size_t>(spaces), ' ');
}

} // namespace tracecmp::unity
