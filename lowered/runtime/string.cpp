#include "lowered/runtime/string.hpp"

#include <algorithm>
#include <new>

#include "coroutines/unity/text/utf16.hpp"

namespace tracecmp::lowered {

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
    return create(engine::Purpose::engine, unity::utf16::units_of(utf8), {});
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
    return unity::utf16::without_lone_surrogates(unity::utf16::bytes_of(units()));
}

} // namespace tracecmp::lowered
