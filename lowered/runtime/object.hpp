// The objects that the C# compiler makes for a coroutine. Each is made with `make<T>()`, which is
// C#'s `new`, and its allocation is labelled with the C# type that it stands for.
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
#include "coroutines/unity/ref.hpp"
#include "lowered/runtime/purposes.hpp"

namespace tracecmp::engine {
template <class Routine> class Scheduler;
}

namespace tracecmp::lowered {

using unity::make;
using unity::Ref;
using unity::TypeName;

class Routine;
using Runner = engine::Scheduler<Routine>;
struct Field;
using Fields = std::vector<Field>;

class Object : public unity::Counted {
public:
    [[nodiscard]] virtual std::string_view type() const = 0;
    /// How the object reads when it is yielded. By default, as its type.
    [[nodiscard]] virtual std::string describe() const;
    /// A compiler-generated class lists its members under Roslyn's names.
    [[nodiscard]] virtual Fields fields() const;

    /// What yielding this object asks of the scheduler. Unless it is a type that Unity knows, the
    /// same as null: one frame.
    virtual void on_yield(Runner& runner);
};

/// Gives a class its name in C#, and the purpose that its allocations are reported under.
template <TypeName name, engine::Purpose why, class Base = Object> class Class : public Base {
public:
    static constexpr std::string_view csharp_type{name.letters.data()};
    static constexpr engine::Purpose purpose = why;

    [[nodiscard]] std::string_view type() const final { return csharp_type; }
};

} // namespace tracecmp::lowered
