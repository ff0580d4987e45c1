#include "tools/record/protocol/mistakes/locks.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "tools/record/protocol/call_stack.hpp"
#include "tools/record/protocol/mistakes/misuse.hpp"

namespace tracecmp::protocol {
namespace {

constexpr std::string_view lock_cure =
    "Unlock it before the suspension, or use a mutex that a coroutine can co_await.";

int this_thread() { return CallStack::of_this_thread().thread; }

} // namespace

std::string Locks::Hold::text() const {
    return fmt::format("{} {}, and holds it across the suspension at {}.", coroutine->title(),
                       locked != nullptr ? "locks a mutex at " + locked->text()
                                         : "is given a locked mutex",
                       suspension->text());
}

/// A std::unique_lock or a std::shared_lock is a pointer to its mutex, and whether it owns that.
void Locks::adopt_parameters(const std::shared_ptr<Coroutine>& coroutine) {
    if (coroutine->block().size == 0) return;
    for (const inspect::FrameType::Member& member : coroutine->type->members) {
        const bool is_shared = member.type->name.starts_with("shared_lock<");
        if (member.role != trace::Role::parameter ||
            (!is_shared && !member.type->name.starts_with("unique_lock<")))
            continue;
        const Address lock = coroutine->frame + member.offset;
        const Address mutex = inspect::word_at(lock);
        if (static_cast<std::uint8_t>(inspect::word_at(lock + sizeof(Address))) == 0) continue;
        // The caller has handed its own hold over.
        const auto [first, last] = holds_.equal_range(mutex);
        const auto earlier = std::find_if(first, last, [&](const auto& it) {
            return !is_shared || it.second.coroutine == coroutine->caller.lock();
        });
        if (earlier != last) holds_.erase(earlier);
        holds_.emplace(mutex, Hold{this_thread(), is_shared, coroutine});
    }
}

void Locks::suspends(const std::shared_ptr<Coroutine>& coroutine) {
    if (!coroutine->has_suspended) adopt_parameters(coroutine);
    for (Hold& hold : holds_ | std::views::values) {
        if (hold.coroutine == coroutine) hold.is_latest = false;
        if (coroutine->has_ended || hold.suspension != nullptr || hold.thread != this_thread())
            continue;
        if (hold.coroutine->has_ended && hold.coroutine->caller.lock() == coroutine)
            hold.coroutine = coroutine;
        if (hold.coroutine != coroutine) continue;
        hold.suspension = coroutine->place;
        hold.is_latest = true;
    }
}

void Locks::goes_on(const Coroutine& coroutine) {
    for (Hold& hold : holds_ | std::views::values) {
        if (hold.coroutine.get() == &coroutine && hold.is_latest) hold.suspension = nullptr;
    }
}

void Locks::locked(Address mutex, bool is_shared) {
    // Any earlier hold has ended unseen, as inside a condition variable's wait.
    if (!is_shared) holds_.erase(mutex);
    const std::shared_ptr<Coroutine> coroutine = CallStack::of_this_thread().innermost_coroutine();
    if (!coroutine) return;
    // A lock that await_suspend takes is taken within the suspension.
    holds_.emplace(mutex, Hold{this_thread(), is_shared, coroutine, &code_->current_site(),
                               coroutine->is_suspended ? coroutine->place : nullptr, true});
}

void Locks::unlocks(Address mutex) {
    const auto [first, last] = holds_.equal_range(mutex);
    if (first == last) return;
    // Several may hold a shared mutex. Then one of another thread is meant only if it is that of
    // the coroutine that unlocks.
    const std::shared_ptr<Coroutine> coroutine = CallStack::of_this_thread().innermost_coroutine();
    auto found = std::find_if(first, last, [&](const auto& it) {
        return !it.second.is_shared || it.second.coroutine == coroutine;
    });
    if (found == last)
        found = std::find_if(first, last,
                             [](const auto& it) { return it.second.thread == this_thread(); });
    if (found == last) return;

    const Hold& hold = found->second;
    if (hold.thread != this_thread() && hold.suspension != nullptr) {
        const Site& here = code_->current_site();
        report_mistake(trace::Mistake::Kind::lock, *hold.suspension,
                       fmt::format("{} It is unlocked at {} on another thread, but only the thread "
                                   "that locked a mutex may unlock it. {}",
                                   hold.text(), here.text(), lock_cure));
    }
    holds_.erase(found);
}

Locks::Holds::const_iterator Locks::own_hold_across_suspension(Address mutex) const {
    const auto [first, last] = holds_.equal_range(mutex);
    const auto found = std::find_if(first, last, [](const auto& it) {
        return it.second.thread == this_thread() && it.second.suspension != nullptr;
    });
    return found != last ? found : holds_.end();
}

bool Locks::is_held_across_suspension(Address mutex) const {
    return own_hold_across_suspension(mutex) != holds_.end();
}

const Site& Locks::report_wanted_again(Address mutex) {
    const Site& here = code_->current_site();
    const auto found = own_hold_across_suspension(mutex);
    if (found == holds_.end()) return here;
    const std::shared_ptr<Coroutine> coroutine = CallStack::of_this_thread().innermost_coroutine();
    report_mistake(trace::Mistake::Kind::lock, *found->second.suspension,
                   fmt::format("{} Then {} wants it at {} on the same thread, which would wait for "
                               "itself. {}",
                               found->second.text(), coroutine ? coroutine->title() : here.function,
                               here.text(), lock_cure));
    return here;
}

} // namespace tracecmp::protocol
