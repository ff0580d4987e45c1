#pragma once

#include <utility>

#include "coroutines/unity/ref.hpp"

namespace tracecmp::unity {

/// A local variable that a lambda captures, and that changes. C# captures the variable itself, and
/// keeps it alive for as long as the lambda lives. A C++ lambda captures either a copy, or a
/// reference that may dangle. So such a variable lives on the heap, and the lambda copies this.
template <class T> class Shared {
public:
    Shared(T value = {}) : cell_{make<Cell>(std::move(value))} {}

    T& operator*() const { return cell_->value; }

private:
    struct Cell final : Counted {
        static constexpr engine::Purpose purpose{"closure"};
        static constexpr std::string_view csharp_type{};

        explicit Cell(T first) : value{std::move(first)} {}
        T value;
    };

    Ref<Cell> cell_;
};

} // namespace tracecmp::unity
