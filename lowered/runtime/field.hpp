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
        : Field{roslyn_name, static_cast<const void*>(&member), sizeof(T)} {
        if constexpr (requires { static_cast<const Object*>(member.get()); })
            hold(static_cast<const Object*>(member.get()));
        else if constexpr (requires { Value{member}; })
            hold(member);
        else
            hold(unity::plain_value(member));
    }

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
    Field(std::string_view roslyn_name, const void* its_address, std::size_t its_size);
    template <class T> void hold(const T& held);
};

template <class T> void Field::hold(const T& held) { value = Value{held}; }

// The usual ones are in field.cpp too.
extern template void Field::hold(const int&);
extern template void Field::hold(const float&);
extern template void Field::hold(const engine::Vector3&);
extern template void Field::hold(const Object* const&);
extern template void Field::hold(MonoBehaviour* const&);
extern template void Field::hold(const unity::PlainValue&);

} // namespace tracecmp::lowered
