#pragma once

#include <algorithm>
#include <concepts>

#include "coroutines/unity/language/array.hpp"

namespace tracecmp::unity {

/// C#'s List<T>.
template <class T> class List : public Items<T> {
public:
    using Items<T>::Items;

    /// `new List<T> { a, b }`
    static List of(std::initializer_list<T> values) { return from(values); }
    /// A new list with the items of any collection.
    static List from(const auto& values) { return List::template filled_from<List>(values); }

    [[nodiscard]] int count() const { return this->size(); }
    T& operator[](int index) const {
        check_index(index);
        return this->item(index);
    }

    void add(T value) const { this->items_to_change().push_back({std::move(value)}); }
    void add_range(const auto& values) const {
        for (const T& value : Array<T>::from(values)) add(value);
    }
    void insert(int index, T value) const {
        if (index != count() && !this->has_index(index)) {
            throw ArgumentOutOfRangeException{
                "Index must be within the bounds of the List.\nParameter name: index"};
        }
        this->items_to_change().insert(this->items().begin() + index, {std::move(value)});
    }
    void remove_at(int index) const {
        check_index(index);
        this->items_to_change().erase(this->items().begin() + index);
    }
    // NOLINTNEXTLINE(*-use-nodiscard): few scripts want the result.
    bool remove(const T& value) const {
        const int index = index_of(value);
        if (index >= 0) remove_at(index);
        return index >= 0;
    }
    int remove_all(const auto& matches) const {
        const auto removed =
            std::erase_if(this->items(), [&](const auto& item) { return matches(item.value); });
        if (removed > 0) static_cast<void>(this->items_to_change());
        return static_cast<int>(removed);
    }
    void clear() const { this->items_to_change().clear(); }
    void reverse() const { std::ranges::reverse(this->items_to_change()); }

    int find_index(const auto& matches) const {
        for (int index = 0; index < count(); ++index) {
            if (matches(this->item(index))) return index;
        }
        return -1;
    }
    T find(const auto& matches) const {
        const int index = find_index(matches);
        return index >= 0 ? this->item(index) : T{};
    }
    bool exists(const auto& matches) const { return find_index(matches) >= 0; }
    int index_of(const T& value) const {
        return find_index([&](const T& item) { return List::are_equal(item, value); });
    }
    bool contains(const T& value) const { return index_of(value) >= 0; }
    void for_each(const auto& action) const {
        for (const T& item : *this) action(item);
    }
    [[nodiscard]] Array<T> to_array() const { return Array<T>::from(*this); }

private:
    void check_index(int index) const {
        if (this->has_index(index)) return;
        throw ArgumentOutOfRangeException{
            "Index was out of range. Must be non-negative and less "
            "than the size of the collection.\nParameter name: index"};
    }
};

} // namespace tracecmp::unity
