// Keeps a string the way a C++ programmer would, in a std::string: a short one needs no heap, a
// copy is a copy, and appending happens in place. See string.hpp.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "coroutines/unity/text/formatted.hpp"
#include "coroutines/unity/text/text.hpp"

namespace tracecmp::unity {

class OwnedText {
public:
    /// One side of a `+`. It is only looked at.
    struct Operand {
        Operand(Text text) : bytes{text.bytes()} {}
        Operand(const OwnedText& string) : bytes{string.bytes_} {}
        Operand(const Formatted& value) : bytes{value.bytes} {}

        std::string_view bytes;
    };

    constexpr OwnedText() = default;
    explicit OwnedText(Text text);

    static OwnedText result(std::string_view bytes) { return OwnedText{bytes}; }
    static OwnedText concat(std::initializer_list<Operand> operands);
    void append(Operand tail);

    Text text() const { return is_null_ ? Text{} : Text{bytes_}; }

private:
    std::string bytes_;
    bool is_null_ = true;
};

} // namespace tracecmp::unity
