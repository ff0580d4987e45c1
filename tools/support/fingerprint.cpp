#include "tools/support/fingerprint.hpp"

#include <cstdint>

#include <fmt/format.h>

namespace tracecmp {

// FNV-1a. Each input's length goes in too, so that "ab", "c" is not "a", "bc".
std::string fingerprint(const std::vector<std::string_view>& inputs) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    const auto mix = [&](std::uint64_t value) { hash = (hash ^ value) * 0x100000001B3U; };
    for (const std::string_view input : inputs) {
        mix(input.size());
        for (const char byte : input) mix(static_cast<unsigned char>(byte));
    }
    return fmt::format("{:016x}", hash);
}

} // namespace tracecmp
