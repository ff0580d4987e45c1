// A view of a C# string, which may be null. C# counts UTF-16 units and lets a string end between
// the two halves of a character, so the bytes are WTF-8: UTF-8 in which a lone half (a surrogate)
// is allowed. Two halves that meet are always joined, so equal strings have equal bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "coroutines/unity/text/utf16.hpp"

namespace tracecmp::unity {

/// It owns nothing: like a std::string_view, it must not outlive what it was made from.
class Text {
public:
    constexpr Text() = default;
    constexpr Text(std::nullptr_t /*null*/) {}
    constexpr Text(const char* bytes) : Text{bytes == nullptr ? Text{} : std::string_view{bytes}} {}
    constexpr Text(std::string_view bytes) : bytes_{bytes}, is_null_{false} {}
    Text(const std::string& bytes) : Text{std::string_view{bytes}} {}

    constexpr bool is_null() const { return is_null_; }
    /// Empty for null.
    constexpr std::string_view bytes() const { return bytes_; }
    /// In UTF-16 units, and 0 for null. They are counted on every call.
    int length() const {
        return static_cast<int>(std::distance(utf16::Iterator{bytes_}, utf16::Iterator{}));
    }
    /// Valid UTF-8, with U+FFFD for a lone surrogate.
    std::string to_utf8() const { return utf16::without_lone_surrogates(bytes_); }

private:
    std::string_view bytes_;
    bool is_null_ = true;
};

/// For a literal that has a \0 in it, at which a plain one would end.
constexpr Text operator""_text(const char* bytes, std::size_t size) {
    return std::string_view{bytes, size};
}

/// Null equals only null. This is the one comparison for everything that converts to Text.
constexpr bool operator==(Text left, Text right) {
    return left.is_null() == right.is_null() && left.bytes() == right.bytes();
}

} // namespace tracecmp::unity
