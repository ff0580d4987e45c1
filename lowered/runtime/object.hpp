// C#'s reference types, in C++. `make<T>()` is `new T()`: one real heap allocation, labelled with
// the C# type that it stands for. `Ref<T>` is a reference to it.
//
// A reference count stands in for the garbage collector. It frees sooner than a collector would,
// and changes nothing about what is allocated.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coroutines/engine/allocation_label.hpp"
#include "lowered/runtime/purposes.hpp"

namespace tracecmp::engine {
template <class Routine> class Scheduler;
}

namespace tracecmp::lowered {

class Routine;
using Runner = engine::Scheduler<Routine>;
struct Field;
using Fields = std::vector<Field>;

class Object {
public:
    Object() = default;
    virtual ~Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    [[nodiscard]] virtual std::string_view type() const = 0;
    /// How the object reads when it is yielded. By default, as its type.
    [[nodiscard]] virtual std::string describe() const;
    /// A compiler-generated class lists its members under Roslyn's names.
    [[nodiscard]] virtual Fields fields() const;

    /// What yielding this object asks of the scheduler. Unless it is a type that Unity knows, the
    /// same as null: one frame.
    virtual void on_yield(Runner& runner);

    void retain() { ++references_; }
    void release() {
        if (--references_ == 0) collect(this);
    }

private:
    static void collect(Object* garbage);

    std::uint32_t references_ = 0;
};

/// A nullable, shared reference to an Object.
template <class T> class Ref {
public:
    Ref() = default;
    Ref(std::nullptr_t) {}
    explicit Ref(T* object) : object_{object} {
        if (object_ != nullptr) object_->retain();
    }
    Ref(const Ref& other) : Ref{other.object_} {}
    Ref(Ref&& other) noexcept : object_{std::exchange(other.object_, nullptr)} {}
    template <std::derived_from<T> Derived> Ref(const Ref<Derived>& other) : Ref{other.get()} {}
    Ref& operator=(Ref other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Ref() {
        if (object_ != nullptr) object_->release();
    }

    [[nodiscard]] T* get() const { return object_; }
    T* operator->() const { return object_; }
    T& operator*() const { return *object_; }
    explicit operator bool() const { return object_ != nullptr; }

private:
    T* object_ = nullptr;
};

/// A string literal as a template argument.
template <std::size_t size> struct TypeName {
    // NOLINTNEXTLINE(*-avoid-c-arrays): a string literal is one.
    constexpr TypeName(const char (&literal)[size]) { std::copy_n(literal, size, letters.begin()); }
    std::array<char, size> letters{};
};

/// Gives a class its name in C#, and the purpose that its allocations are reported under.
template <TypeName name, engine::Purpose why, class Base = Object> class Class : public Base {
public:
    static constexpr std::string_view csharp_type{name.letters.data()};
    static constexpr engine::Purpose purpose = why;
    static constexpr engine::Cause cause = why.cause; ///< For files written for the first release.

    [[nodiscard]] std::string_view type() const final { return csharp_type; }
};

/// A class written for the first release may have only a `cause`.
template <class T> constexpr engine::Purpose purpose_of() {
    if constexpr (requires { T::purpose; })
        return T::purpose;
    else
        return T::cause;
}

/// C#'s `new`.
template <class T, class... Arguments> Ref<T> make(Arguments&&... arguments) {
    const engine::AllocationLabel label{purpose_of<T>(), T::csharp_type};
    return Ref<T>{new T{std::forward<Arguments>(arguments)...}};
}

} // namespace tracecmp::lowered
