#pragma once

#include <string>

#include "lowered/runtime/object.hpp"

namespace tracecmp::lowered {

/// An int on the heap. C# makes one, without a word in the source, wherever an int is used as an
/// object.
class BoxedInt final : public Class<"int", purposes::box> {
public:
    explicit BoxedInt(int value) : value_{value} {}
    [[nodiscard]] std::string describe() const override { return std::to_string(value_); }

private:
    int value_;
};

inline Ref<BoxedInt> box(int value) { return make<BoxedInt>(value); }

} // namespace tracecmp::lowered
