// C# evaluates operands from left to right. C++ mostly leaves the order open. That matters only if
// one operand changes something that another reads or changes, or throws before another has made
// its change. Only then does a port need a temporary. This finds out what each operand may do.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "tools/port/uses.hpp"

namespace tracecmp::port {

struct Effects {
    enum class Kind : std::uint8_t {
        local,    ///< A variable that no lambda captures.
        captured, ///< One that some lambda does.
        referent, ///< What a `ref` or `in` parameter refers to, or a struct's `this`.
        field,    ///< One of the user's fields, in whatever object.
        items,    ///< The items of any array or list.
        scene,    ///< Anything of Unity's, and the log.
        random,   ///< The generator of random numbers.
    };
    /// The number is a variable's or a field's.
    using Store = std::pair<Kind, std::size_t>;
    /// What it may throw.
    enum class Failure : std::uint8_t { none, null_reference, any };

    std::set<Store> reads;
    std::set<Store> writes;
    Failure failure = Failure::none;
    /// It calls a delegate, or starts a coroutine, and so may touch all but the locals.
    bool is_unknown = false;
    /// It cannot run before there is a scene, as a static field's initializer does in C++.
    bool needs_scene = false;

    [[nodiscard]] bool changes_anything() const { return is_unknown || !writes.empty(); }
    [[nodiscard]] bool may_throw() const { return is_unknown || failure != Failure::none; }
    /// Whether it changes something that `other` reads or changes.
    [[nodiscard]] bool disturbs(const Effects& other) const;
    void add(const Effects& other);
};

/// The static fields that are read or assigned.
std::set<MemberId> statics_used(const Script& script, const Effects& effects);

/// What each of the user's members does, as far as that has been asked.
class Summaries {
public:
    /// The script must outlive it.
    explicit Summaries(const Script& script)
        : script_{script}, orders_failures_{script.has_catch()} {}

    /// Of a call of the method, whichever override that comes to. Of a field, its initializer's.
    const Effects& of(MemberId id);
    /// Of the initializers of the fields that each new object of the class itself gets.
    Effects of_initializers(TypeId id);
    /// Of all that is done to make the base class's part of an object.
    Effects of_making_base(TypeId id);
    /// Of the ToString that the user's type may have.
    Effects of_making_text(TypeId id);

    /// Whether it matters which of the two is evaluated first.
    [[nodiscard]] bool interfere(const Effects& a, const Effects& b) const;
    /// If two operands would both throw, which one does can change the path only in a script that
    /// catches. In any other it is not worth a temporary in nearly every statement.
    [[nodiscard]] bool orders_failures() const { return orders_failures_; }

private:
    Effects of_body(const lower::Method& method);

    const Script& script_;
    bool orders_failures_;
    std::map<MemberId, Effects> known_;
};

class EffectFinder {
public:
    /// `uses` are those of the method before any pass. All four must outlive it.
    EffectFinder(const Script& script, const lower::Method& method, const Uses& uses,
                 Summaries& summaries)
        : script_{script}, method_{method}, uses_{uses}, summaries_{summaries} {}

    const Effects& of(const Expression& node);

private:
    void add_read(const Expression& node, Effects& effects);
    void add_write(const Expression& target, Effects& effects);
    [[nodiscard]] std::optional<Effects::Store> store_of(const Expression& node) const;
    [[nodiscard]] bool leaves_alone(const Expression& call, const Expression& target);

    const Script& script_;
    const lower::Method& method_;
    const Uses& uses_;
    Summaries& summaries_;
    std::map<const Expression*, Effects> known_;
};

} // namespace tracecmp::port
