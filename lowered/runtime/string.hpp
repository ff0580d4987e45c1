#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "lowered/runtime/object.hpp"

namespace tracecmp::lowered {

/// System.String: immutable UTF-16, in one allocation with its header.
class String final : public Class<"string", purposes::string> {
public:
    /// A string that exists before the effect runs, as a literal or a serialized field does. It is
    /// not charged to the effect. `utf8` must be valid.
    static Ref<String> literal(std::string_view utf8);
    /// `unit.ToString()`
    static Ref<String> Of(char16_t unit);
    /// `head + tail`: a new string, unless one of them is empty.
    static Ref<String> Concat(const Ref<String>& head, const Ref<String>& tail);
    /// `text + unit` in one allocation, as the Roslyn of .NET 10 does it. For users' own machines.
    static Ref<String> Concat(const String& text, char16_t unit);

    [[nodiscard]] int Length() const { return static_cast<int>(length_); }
    char16_t operator[](int index) const { return units()[static_cast<std::size_t>(index)]; }

    /// UTF-8, with U+FFFD for half a surrogate pair.
    [[nodiscard]] std::string describe() const override;

    // The block is bigger than the class, so the sized operator delete would be told a wrong size.
    // NOLINTNEXTLINE(misc-new-delete-overloads): create() does the allocating.
    static void operator delete(void* block) { ::operator delete(block); }

private:
    explicit String(std::size_t length) : length_{length} {}
    static Ref<String> create(engine::Purpose why, std::u16string_view head,
                              std::u16string_view tail);
    [[nodiscard]] std::u16string_view units() const;

    std::size_t length_;
};

} // namespace tracecmp::lowered
