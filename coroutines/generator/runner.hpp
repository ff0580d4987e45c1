// Runs std::generator<Wait> as a Unity coroutine: advance it, look at what it yielded, and tell
// the scheduler to wait for that.
#pragma once

#include <generator>
#include <optional>
#include <ranges>
#include <utility>

#include "coroutines/engine/behaviour.hpp"
#include "coroutines/engine/scheduler.hpp"
#include "coroutines/generator/wait.hpp"

namespace tracecmp::generator {

class Routine;
using Runner = engine::Scheduler<Routine>;

/// A generator together with the iterator that drives it. The generator owns the frame.
class Routine {
public:
    /// Nothing of the body runs until the first step.
    Routine(std::generator<Wait> body) : body_{std::move(body)} {}

    [[gnu::always_inline]] bool step(Runner& runner);

    /// std::generator hides its handle. But the value it yielded lies inside its frame.
    [[nodiscard]] const void* address() const { return yielded_; }

private:
    static void ask_for(Runner& runner, const Wait& wait);

    std::generator<Wait> body_;
    std::optional<std::ranges::iterator_t<std::generator<Wait>>> position_;
    const Wait* yielded_ = nullptr;
};

inline bool Routine::step(Runner& runner) {
    yielded_ = nullptr;
    // begin() is no mere look: it runs the body to its first co_yield. So it is the first step.
    if (position_) [[likely]] {
        ++*position_;
    } else {
        position_.emplace(body_.begin());
    }
    if (*position_ == std::default_sentinel) [[unlikely]]
        return false;

    const Wait& wait = **position_;
    yielded_ = &wait;
    if (std::holds_alternative<NextFrame>(wait.what)) [[likely]] {
        runner.wait_next_frame(wait.where);
    } else {
        ask_for(runner, wait);
    }
    return true;
}

using Behaviour = engine::BasicBehaviour<Runner, Routine>;

} // namespace tracecmp::generator

extern template class tracecmp::engine::Scheduler<tracecmp::generator::Routine>;
