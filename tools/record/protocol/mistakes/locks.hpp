// Names the mistake when a coroutine holds a mutex across a suspension. A mutex belongs to the
// thread that locked it, and that thread goes on to other work. To hold one is not yet a mistake.
// It becomes one when another thread unlocks the mutex, or when the same thread wants it again.
#pragma once

#include <map>
#include <memory>

#include "tools/record/protocol/coroutine.hpp"

namespace tracecmp::protocol {

/// A mutex is known by its address. Only those are followed that are locked within a coroutine, or
/// whose lock is one of its parameters.
class Locks {
public:
    explicit Locks(CodeMap& code) : code_{&code} {}

    void suspends(const std::shared_ptr<Coroutine>& coroutine);
    /// Its await_suspend has returned false, so it did not suspend after all.
    void goes_on(const Coroutine& coroutine);

    // These are about the thread that calls them.
    void locked(Address mutex, bool is_shared);
    void unlocks(Address mutex);
    /// Whether it has held the mutex since before a coroutine suspended.
    [[nodiscard]] bool is_held_across_suspension(Address mutex) const;
    /// Names the mistake, for such a mutex that it cannot lock again. Gives where it wants that.
    const Site& report_wanted_again(Address mutex);

private:
    struct Hold {
        int thread = 0;
        bool is_shared = false;
        /// The one that locked it. If that ends, it may hand the lock to its caller.
        std::shared_ptr<Coroutine> coroutine;
        /// Null if it was given the lock as a parameter.
        const Site* locked = nullptr;
        /// Null until the coroutine suspends.
        const Site* suspension = nullptr;
        /// Whether that is the suspension that is under way.
        bool is_latest = false;

        /// The first words of both mistakes.
        [[nodiscard]] std::string text() const;
    };
    using Holds = std::multimap<Address, Hold>;

    void adopt_parameters(const std::shared_ptr<Coroutine>& coroutine);
    [[nodiscard]] Holds::const_iterator own_hold_across_suspension(Address mutex) const;

    CodeMap* code_;
    Holds holds_;
};

} // namespace tracecmp::protocol
