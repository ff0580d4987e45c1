#include "coroutines/unity/text/owned_text.hpp"

#include <cstddef>

#include "coroutines/unity/text/utf16.hpp"

namespace tracecmp::unity {

OwnedText::OwnedText(Text text) : bytes_{text.bytes()}, is_null_{text.is_null()} {}

OwnedText OwnedText::concat(std::initializer_list<Operand> operands) {
    std::size_t size = 0;
    for (const Operand& operand : operands) size += operand.bytes.size();

    OwnedText whole{Text{""}};
    whole.bytes_.reserve(size);
    for (const Operand& operand : operands) whole.append(operand);
    return whole;
}

void OwnedText::append(Operand tail) {
    utf16::append(bytes_, tail.bytes);
    is_null_ = false;
}

} // namespace tracecmp::unity
