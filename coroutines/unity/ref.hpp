// C#'s reference types, in C++. `make<T>()` is `new T()`: one real heap allocation. `Ref<T>` is a
// reference to it.
//
// A reference count stands in for the garbage collector. It frees sooner than a collector would,
// and changes nothing about what is allocated. Objects that refer to each other in a ring are never
// freed.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "coroutines/engine/allocation_label.hpp"

namespace tracecmp::unity {

/// The base of whatever a Ref can refer to.
class Counted {
public:
    Counted() = default;
    virtual ~Counted() = default;
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;

    void retain() { ++references_; }
    void release() {
        if (--references_ == 0) collect(this);
    }

private:
    static void collect(Counted* garbage);

    std::uint32_t references_ = 0;
};

/// What a Ref<T> points to. That is a T, unless T is only a name: see scene/kind.hpp.
template <class T> struct PointeeOf {
    using Type = T;
};

[[noreturn]] void throw_null_reference();

/// A nullable, shared reference. As in C#, to use a null one throws NullReferenceException.
template <class T> class Ref {
public:
    using Pointee = PointeeOf<T>::Type;

    Ref() = default;
    Ref(std::nullptr_t) {}
    explicit Ref(Pointee* object) : object_{object} {
        if (object_ != nullptr) object_->retain();
    }
    Ref(const Ref& other) : Ref{other.object_} {}
    Ref(Ref&& other) noexcept : object_{std::exchange(other.object_, nullptr)} {}
    template <class Derived>
        requires std::convertible_to<typename Ref<Derived>::Pointee*, Pointee*>
    Ref(const Ref<Derived>& other) : Ref{other.get()} {}
    Ref& operator=(Ref other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Ref() {
        if (object_ != nullptr) object_->release();
    }

    [[nodiscard]] Pointee* get() const { return object_; }
    Pointee* operator->() const {
        if (object_ == nullptr) [[unlikely]]
            throw_null_reference();
        return object_;
    }
    Pointee& operator*() const { return *operator->(); }
    explicit operator bool() const { return object_ != nullptr; }

    bool operator==(std::nullptr_t) const { return object_ == nullptr; }
    template <class Other> bool operator==(const Ref<Other>& other) const {
        return object_ == other.get();
    }

private:
    Pointee* object_ = nullptr;
};

template <class T> Ref(T*) -> Ref<T>;

/// C#'s `new`. A class that has a `purpose` and a `csharp_type` is allocated under that label.
template <class T, class... Arguments> Ref<T> make(Arguments&&... arguments) {
    const auto construct = [&] { return Ref<T>{new T{std::forward<Arguments>(arguments)...}}; };
    if constexpr (requires { T::csharp_type; }) {
        const engine::AllocationLabel label{T::purpose, T::csharp_type};
        return construct();
    } else {
        return construct();
    }
}

/// A string literal as a template argument.
template <std::size_t size> struct TypeName {
    // NOLINTNEXTLINE(*-avoid-c-arrays): a string literal is one.
    constexpr TypeName(const char (&literal)[size]) { std::copy_n(literal, size, letters.begin()); }
    std::array<char, size> letters{};
};

} // namespace tracecmp::unity
