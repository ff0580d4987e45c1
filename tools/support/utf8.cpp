#include "tools/support/utf8.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

namespace tracecmp {
namespace {

bool steers_the_terminal(char32_t code) {
    const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    const bool direction = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return control || direction;
}

} // namespace

CodePoint first_code_point(std::string_view text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t bytes = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    if (bytes < 0) return {};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

bool is_valid_utf8(std::string_view text) {
    while (!text.empty()) {
        const CodePoint first = first_code_point(text);
        if (!first.code) return false;
        text.remove_prefix(first.bytes);
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const auto [code, bytes] = first_code_point(text);
        if (code && !steers_the_terminal(*code)) {
            safe += text.substr(0, bytes);
        } else if (code == U'\n') {
            safe += "\\n";
        } else if (code == U'\t') {
            safe += "\\t";
        } else if (code && bytes > 1) {
            safe += fmt::format("\\u{:04x}", static_cast<unsigned>(*code));
        } else {
            safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        }
        text.remove_prefix(bytes);
    }
    return safe;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const auto [code, bytes] = first_code_point(text);
        width += static_cast<std::size_t>(
            utf8proc_charwidth(static_cast<utf8proc_int32_t>(code.value_or(U'?'))));
        text.remove_prefix(bytes);
    }
    return width;
}

} // namespace tracecmp
