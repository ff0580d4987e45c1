#include "coroutines/unity/text/utf16.hpp"

#include <algorithm>
#include <bit>

namespace tracecmp::unity::utf16 {
namespace {

// A code point beyond 16 bits is a pair of units: a high surrogate and a low one.
constexpr char32_t high_surrogates = 0xD800;
constexpr char32_t low_surrogates = 0xDC00;
constexpr char32_t surrogates_of_a_kind = 0x400;
constexpr char32_t beyond_16_bits = 0x10000;
constexpr char32_t last_code_point = 0x10FFFF;
constexpr char32_t replacement_character = 0xFFFD;
constexpr std::size_t bytes_per_surrogate = 3;

bool is_ascii(unsigned char byte) { return byte < 0x80; }

bool is_among(char32_t surrogates, char32_t code) {
    return code >= surrogates && code < surrogates + surrogates_of_a_kind;
}

char32_t joined(char32_t high, char32_t low) {
    return beyond_16_bits + (high - high_surrogates) * surrogates_of_a_kind +
           (low - low_surrogates);
}

struct Decoded {
    char32_t code;
    std::size_t size;
};

/// The first byte of a sequence begins with as many ones as the sequence has bytes. Each further
/// byte is 10 and six bits.
Decoded first_of(std::string_view bytes) {
    constexpr Decoded stray_byte{replacement_character, 1};
    const auto lead = static_cast<unsigned char>(bytes.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) return {lead, 1};
    if (size == 1 || size > 4 || size > bytes.size()) return stray_byte;

    char32_t code = lead & (0x7Fu >> size);
    for (const char next : bytes.substr(1, size - 1)) {
        const auto byte = static_cast<unsigned char>(next);
        if (std::countl_one(byte) != 1) return stray_byte;
        code = (code << 6) | (byte & 0x3Fu);
    }
    return code <= last_code_point ? Decoded{code, size} : stray_byte;
}

std::string encoded(char32_t code) {
    if (code < 0x80) return {static_cast<char>(code)};
    std::size_t size = 2;
    if (code >= 0x800) ++size;
    if (code >= beyond_16_bits) ++size;

    std::string bytes(size, '\0');
    for (std::size_t at = size - 1; at > 0; --at, code >>= 6)
        bytes[at] = static_cast<char>(0x80u | (code & 0x3Fu));
    bytes[0] = static_cast<char>((0xFF00u >> size) | code);
    return bytes;
}

} // namespace

char16_t Iterator::operator*() const {
    const char32_t code = first_of(rest_).code;
    if (code < beyond_16_bits) return static_cast<char16_t>(code);
    const char32_t offset = code - beyond_16_bits;
    return static_cast<char16_t>(is_at_low_half_ ? low_surrogates + offset % surrogates_of_a_kind
                                                 : high_surrogates + offset / surrogates_of_a_kind);
}

Iterator& Iterator::operator++() {
    const auto [code, size] = first_of(rest_);
    is_at_low_half_ = code >= beyond_16_bits && !is_at_low_half_;
    if (!is_at_low_half_) rest_.remove_prefix(size);
    return *this;
}

std::u16string units_of(std::string_view bytes) { return {Iterator{bytes}, Iterator{}}; }

std::string bytes_of(std::u16string_view units) {
    std::string bytes;
    for (const char16_t unit : units) append(bytes, encoded(unit));
    return bytes;
}

void append(std::string& bytes, std::string_view tail) {
    const std::size_t seam = bytes.size();
    bytes += tail;
    if (seam < bytes_per_surrogate || tail.size() < bytes_per_surrogate) return;

    const std::size_t last = seam - bytes_per_surrogate;
    const char32_t before = first_of(std::string_view{bytes}.substr(last)).code;
    const char32_t after = first_of(std::string_view{bytes}.substr(seam)).code;
    if (is_among(high_surrogates, before) && is_among(low_surrogates, after))
        bytes.replace(last, 2 * bytes_per_surrogate, encoded(joined(before, after)));
}

std::string without_lone_surrogates(std::string_view bytes) {
    if (std::ranges::all_of(bytes, is_ascii)) return std::string{bytes};
    std::string valid;
    while (!bytes.empty()) {
        const auto [code, size] = first_of(bytes);
        const bool is_lone = is_among(high_surrogates, code) || is_among(low_surrogates, code);
        valid += encoded(is_lone ? replacement_character : code);
        bytes.remove_prefix(size);
    }
    return valid;
}

} // namespace tracecmp::unity::utf16
