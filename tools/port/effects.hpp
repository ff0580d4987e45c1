// C# evaluates operands from left to right. C++ mostly leaves the order open. That matters only if
// one operand changes something that another reads or changes, and only then does a port need a
// temporary. This finds out what each operand may read and change.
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
        field,    ///< One of the user's fields, in whatever object.
        items,    ///< The items of any array or list.
        scene,    ///< Anything of Unity's, and the log.
        random,   ///< The generator of random numbers.
    };
    /// The number is a variable's or a field's.
    using Store = std::pair<Kind, std::size_t>;

    std::set<Store> reads;
    std::set<Store> writes;
    /// It calls a delegate, or starts a coroutine, and so may touch all but the locals.
    bool is_unknown = false;

    [[nodiscard]] bool changes_anything() const { return is_unknown || !writes.empty(); }
    void add(const Effects& other);
};

/// Whether it matters which of the two is evaluated first.
bool interfere(const Effects& a, const Effects& b);

class EffectFinder {
public:
    /// What each of the user's methods does when it is called, as far as that has been found.
    using Summaries = std::map<MemberId, Effects>;

    /// All four must outlive it.
    EffectFinder(const Script& script, const lower::Method& method, const Uses& uses,
                 Summaries& summaries)
        : script_{script}, method_{method}, uses_{uses}, summaries_{summaries} {}

    const Effects& of(const Term& term);

private:
    void add_store(const Term& term, std::set<Effects::Store>& stores, Effects& effects,
                   bool is_write);
    void add_library_call(const Member& member, Effects& effects) const;

    const Script& script_;
    const lower::Method& method_;
    const Uses& uses_;
    Summaries& summaries_;
    std::map<const Term*, Effects> known_;
};

/// What a call of the user's method does, or the initializer of the user's field.
const Effects& effects_of_member(const Script& script, MemberId id,
                                 EffectFinder::Summaries& summaries);

} // namespace tracecmp::port
