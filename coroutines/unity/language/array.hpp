#pragma once

#include "coroutines/unity/language/items.hpp"

namespace tracecmp::unity {

/// C#'s T[].
template <class T> class Array : public Items<T> {
public:
    using Items<T>::Items;

    /// `new[] { a, b }`
    static Array of(std::initializer_list<T> values) { return from(values); }
    /// A new array with the items of any collection.
    static Array from(const auto& values) { return Array::template filled_from<Array>(values); }
    /// `new T[length]`
    static Array sized(int length) {
        if (length < 0) throw OverflowException{};
        Array made = of({});
        made.items().resize(static_cast<std::size_t>(length));
        return made;
    }

    [[nodiscard]] int length() const { return this->size(); }
    T& operator[](int index) const {
        if (!this->has_index(index)) throw IndexOutOfRangeException{};
        return this->item(index);
    }
};

} // namespace tracecmp::unity
