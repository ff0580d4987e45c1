#include "coroutines/unity/text/shared_text.hpp"

#include <cstddef>
#include <new>
#include <string>

#include "coroutines/engine/allocation_label.hpp"
#include "coroutines/unity/text/utf16.hpp"

namespace tracecmp::unity {

/// The bytes follow it, in the same allocation.
struct SharedText::Block {
    std::size_t owners;
    std::size_t size;

    char* bytes() { return reinterpret_cast<char*>(this + 1); }
};

SharedText::Block* SharedText::new_block(std::string_view bytes) {
    void* memory = ::operator new(sizeof(Block) + bytes.size());
    auto* block = ::new (memory) Block{.owners = 1, .size = bytes.size()};
    bytes.copy(block->bytes(), bytes.size());
    return block;
}

SharedText::SharedText(Text text) {
    const engine::AllocationLabel label{engine::Purpose::engine};
    if (!text.is_null()) block_ = new_block(text.bytes());
}

SharedText::SharedText(const SharedText& other) noexcept : block_{other.block_} {
    if (block_ != nullptr) ++block_->owners;
}

SharedText::~SharedText() {
    if (block_ != nullptr && --block_->owners == 0) ::operator delete(block_);
}

SharedText SharedText::result(std::string_view bytes) {
    if (bytes.empty()) return SharedText{Text{""}};

    constexpr engine::Purpose purpose{"string"};
    const auto length = static_cast<std::size_t>(Text{bytes}.length());
    const engine::AllocationLabel label{purpose, "string", length};
    SharedText made;
    made.block_ = new_block(bytes);
    return made;
}

SharedText SharedText::concat(std::initializer_list<Operand> operands) {
    const engine::AllocationLabel scratch{engine::Purpose::engine};
    std::string whole;
    for (const Operand& operand : operands) utf16::append(whole, operand.bytes);

    for (const Operand& operand : operands) {
        if (operand.bytes != whole) continue;
        return operand.string.block_ != nullptr ? operand.string : SharedText{Text{whole}};
    }
    return result(whole);
}

void SharedText::append(const Operand& tail) { *this = concat({*this, tail}); }

Text SharedText::text() const {
    if (block_ == nullptr) return nullptr;
    return std::string_view{block_->bytes(), block_->size};
}

} // namespace tracecmp::unity
