#pragma once

#include <cstddef>
#include <string_view>
#include <variant>

#include "coroutines/engine/vector3.hpp"
#include "coroutines/unity/plain_value.hpp"
#include "lowered/runtime/list.hpp"
#include "lowered/runtime/object.hpp"

namespace tracecmp::lowered {

class MonoBehaviour;

/// One row of a fields() table: a member, under the name that Roslyn gives it. C++ has no
/// reflection, so this is how a machine is read from outside.
struct Field {
    using Value = std::variant<bool, int, float, engine::Vector3, const Object*, MonoBehaviour*,
                               List<engine::Vector3>::Enumerator, unity::PlainValue>;

    template <class T>
    Field(std::string_view roslyn_name, const T& member)
        : name{roslyn_name}, value{value_of(member)}, address{static_cast<const void*>(&member)},
          size{sizeof(T)} {}

    // These are compiled once, in field.cpp. A variant's would take a second in every file.
    Field(const Field& other);
    Field(Field&& other) noexcept;
    Field& operator=(const Field& other);
    Field& operator=(Field&& other) noexcept;
    ~Field();

    std::string_view name;
    Value value;
    const void* address;
    std::size_t size;

private:
    template <class T> static Value value_of(const T& member) {
        if constexpr (requires { static_cast<const Object*>(member.get()); })
            return static_cast<const Object*>(member.get());
        else if constexpr (requires { Value{member}; })
            return Value{member};
        else
            return unity::plain_value(member);
    }
};

} // namespace tracecmp::lowered
