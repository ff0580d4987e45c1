// Between the bytes that a string is kept in (see text.hpp) and the UTF-16 units that C# sees.
// A byte that is not part of any character reads as U+FFFD.
#pragma once

#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>

namespace tracecmp::unity::utf16 {

/// Reads bytes as units, without allocating.
class Iterator {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = char16_t;
    using reference = char16_t;
    using pointer = void;
    using difference_type = std::ptrdiff_t;

    /// The end of any text.
    Iterator() = default;
    explicit Iterator(std::string_view bytes) : rest_{bytes} {}

    char16_t operator*() const;
    Iterator& operator++();
    Iterator operator++(int) {
        const Iterator before = *this;
        ++*this;
        return before;
    }
    bool operator==(const Iterator& other) const {
        return rest_.size() == other.rest_.size() && is_at_low_half_ == other.is_at_low_half_;
    }

private:
    std::string_view rest_;
    bool is_at_low_half_ = false;
};

std::u16string units_of(std::string_view bytes);
std::string bytes_of(std::u16string_view units);

/// Appends, and joins two halves of a character that meet. `tail` may be a view of `bytes`.
void append(std::string& bytes, std::string_view tail);

/// Puts U+FFFD in the place of each lone surrogate and each stray byte.
std::string without_lone_surrogates(std::string_view bytes);

} // namespace tracecmp::unity::utf16
