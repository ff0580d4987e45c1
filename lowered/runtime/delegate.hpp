// What a lambda becomes in C#: two objects. Its captured variables move to a display class, its
// body becomes a method of that class, and a delegate pairs the method with the instance.
#pragma once

#include <utility>

#include "lowered/runtime/object.hpp"

namespace tracecmp::lowered {

template <TypeName name> using DisplayClass = Class<name, purposes::closure>;

/// Func<bool>.
class Predicate : public Class<"Func<bool>", purposes::delegate> {
public:
    [[nodiscard]] virtual bool Invoke() const = 0;
};

template <class Target> class Delegate final : public Predicate {
public:
    using Method = bool (Target::*)() const;

    Delegate(Ref<Target> target, Method method) : target_{std::move(target)}, method_{method} {}
    [[nodiscard]] bool Invoke() const override { return ((*target_).*method_)(); }

private:
    Ref<Target> target_;
    Method method_;
};

} // namespace tracecmp::lowered
