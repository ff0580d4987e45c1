#include "lowered/runtime/string.hpp"

#include <algorithm>
#include <array>
#include <new>

#include <utf8proc.h>

namespace tracecmp::lowered {
namespace {

// In UTF-16, a code point beyond 16 bits is a pair of units: a high surrogate and a low one.
constexpr int high_surrogates = 0xD800;
constexpr int low_surrogates = 0xDC00;
constexpr int beyond_16_bits = 0x10000;
constexpr int per_block = 0x400;
constexpr int replacement_character = 0xFFFD;

bool is_among(int surrogates, int unit) {
    return unit >= surrogates && unit < surrogates + per_block;
}

std::u16string to_utf16(std::string_view utf8) {
    std::u16string units;
    while (!utf8.empty()) {
        int code = 0;
        const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(utf8.data()),
                                            std::ssize(utf8), &code);
        utf8.remove_prefix(bytes > 0 ? static_cast<std::size_t>(bytes) : 1);
        if (code >= beyond_16_bits) {
            units += static_cast<char16_t>(high_surrogates + (code - beyond_16_bits) / per_block);
            code = low_surrogates + code % per_block;
        }
        units += static_cast<char16_t>(bytes > 0 ? code : replacement_character);
    }
    return units;
}

} // namespace

Ref<String> String::create(engine::Purpose why, std::u16string_view head,
                           std::u16string_view tail) {
    const std::size_t length = head.size() + tail.size();
    const engine::AllocationLabel label{why, csharp_type, length};
    auto* text = ::new (::operator new(sizeof(String) + length * sizeof(char16_t))) String{length};
    std::ranges::copy(tail, std::ranges::copy(head, reinterpret_cast<char16_t*>(text + 1)).out);
    return Ref{text};
}

std::u16string_view String::units() const {
    return {reinterpret_cast<const char16_t*>(this + 1), length_};
}

Ref<String> String::literal(std::string_view utf8) {
    const engine::AllocationLabel label{engine::Purpose::engine};
    return create(engine::Purpose::engine, to_utf16(utf8), {});
}

Ref<String> String::Of(char16_t unit) { return create(purpose, {&unit, 1}, {}); }

Ref<String> String::Concat(const Ref<String>& head, const Ref<String>& tail) {
    if (head->Length() == 0) return tail;
    if (tail->Length() == 0) return head;
    return create(purpose, head->units(), tail->units());
}

Ref<String> String::Concat(const String& text, char16_t unit) {
    return create(purpose, text.units(), {&unit, 1});
}

std::string String::describe() const {
    const engine::AllocationLabel label{engine::Purpose::engine};
    const std::u16string_view units = this->units();
    std::string text;
    for (std::size_t at = 0; at < units.size(); ++at) {
        int code = units[at];
        if (is_among(high_surrogates, code) && at + 1 < units.size() &&
            is_among(low_surrogates, units[at + 1])) {
            code = beyond_16_bits + (code - high_surrogates) * per_block +
                   (units[++at] - low_surrogates);
        } else if (!utf8proc_codepoint_valid(code)) {
            code = replacement_character;
        }
        std::array<utf8proc_uint8_t, 4> bytes{};
        text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    }
    return text;
}

} // namespace tracecmp::lowered
