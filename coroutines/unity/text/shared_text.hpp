// Keeps a string the way Mono does, in one block on the heap that never changes and that copies
// share. Each string that a script makes is one allocation, labelled as a string. A literal is not
// charged, since Mono has it before the script runs, and neither is "". See string.hpp.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "coroutines/unity/text/formatted.hpp"
#include "coroutines/unity/text/text.hpp"

namespace tracecmp::unity {

class SharedText {
public:
    struct Operand;

    constexpr SharedText() = default;
    /// A literal, or a string that the engine hands to the script.
    explicit SharedText(Text text);
    SharedText(const SharedText& other) noexcept;
    SharedText(SharedText&& other) noexcept : block_{std::exchange(other.block_, nullptr)} {}
    SharedText& operator=(SharedText other) noexcept {
        std::swap(block_, other.block_);
        return *this;
    }
    ~SharedText();

    /// A new string that the script pays for.
    static SharedText result(std::string_view bytes);
    /// A new string, unless at most one operand has any text: then it is that operand.
    static SharedText concat(std::initializer_list<Operand> operands);
    void append(const Operand& tail);

    Text text() const;

private:
    struct Block;
    static Block* new_block(std::string_view bytes);

    Block* block_ = nullptr;
};

/// One side of a `+`. A value that is not a string first becomes a string of its own.
struct SharedText::Operand {
    Operand(Text text) : bytes{text.bytes()} {}
    Operand(const SharedText& shared) : string{shared}, bytes{shared.text().bytes()} {}
    Operand(const Formatted& value) : Operand{result(value.bytes)} {}

    SharedText string; ///< Null for a literal.
    std::string_view bytes;
};

} // namespace tracecmp::unity
