// A model of Unity's coroutine scheduler: it starts, steps and stops routines of one kind.
// docs/scheduler.md lists its rules, and says which of them Unity documents.
//
// A Routine owns a suspended body, and destroys it when it is itself destroyed. It has:
//
//   bool step(Scheduler&)         Runs the body. If the body suspends, step() has called one of
//                                 the wait_ functions and returns true. May throw.
//   const void* address() const   Where the body's state lies, for an observer and to prefetch.
//
// To follow one step, read resume_due() and then run(), step() and settle(), which come first in
// the private part. A coroutine is taken from a queue, runs to its next yield, and joins a queue.
#pragma once

#include <cstddef>
#include <source_location>
#include <utility>

#include "coroutines/engine/prefetch.hpp"
#include "coroutines/engine/slot_array.hpp"
#include "coroutines/engine/waits.hpp"

namespace tracecmp::engine {

template <class Routine> class Scheduler : public Waits {
public:
    Scheduler() = default;
    ~Scheduler() { stop_leftovers(); }
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;

    /// Enters `phase`, and resumes those who wait for it.
    void resume_due(Phase phase) {
        world.phase = phase;
        WaitQueue& due = take_due(phase);
        if (phase == Phase::after_update) add_woken_sleepers(due);

        Prefetcher prefetcher;
        while (auto* coroutine = static_cast<Coroutine*>(due.pop_front())) {
            prefetcher.look_ahead<Coroutine>(due, table_);
            if (coroutine->condition == nullptr || poll(*coroutine)) run(coroutine);
        }
    }

    /// StartCoroutine: runs `routine` at once, up to its first yield. Gives the null id if it
    /// ended without yielding.
    CoroutineId start(CoroutineOwner& owner, Routine&& routine) {
        coroutines_.make_room_for(table_.slot_count());
        const CoroutineId id = table_.add(owner);
        Coroutine& coroutine = emplace(id, std::move(routine));

        Waiter* starter = current_;
        if (starter == nullptr) [[likely]] return first_step(coroutine) ? id : CoroutineId{};
        const std::optional<Suspension> wait = wait_;
        starter->is_starting_another = true;
        const bool yielded = first_step(coroutine);
        starter->is_starting_another = false;
        current_ = starter;
        wait_ = wait;
        return yielded ? id : CoroutineId{};
    }

    /// `yield return Child()`: the child's first step follows the current step directly.
    void wait_child(Routine child, std::source_location where = {}) {
        CoroutineId id;
        if (current_can_wait()) {
            coroutines_.make_room_for(table_.slot_count());
            id = table_.add_child(current_->slot);
            emplace(id, std::move(child));
        }
        wait_ = {WaitKind::child, where, 0.0f, id};
    }

    /// StopCoroutine: stops `id` and the children nested in it. A stale or null id is ignored.
    void stop(CoroutineId id) {
        if (!table_.contains(id)) return;
        table_.forget_parent(id.slot); // If it has one, that is left waiting.
        Slot innermost = 0;
        for (Slot slot = id.slot; slot != 0;) {
            innermost = std::exchange(slot, table_.child(slot));
            coroutines_[innermost].is_stopped = true;
            coroutines_[innermost].unlink();
            retire(innermost, StepResult::stopped);
        }
        destroy_stopped(innermost);
    }

    /// StopAllCoroutines.
    void stop_all(CoroutineOwner& owner) {
        while (Slot slot = owner.newest) {
            while (table_.parent(slot) != 0) slot = table_.parent(slot);
            stop(table_.id(slot));
        }
    }

protected:
    /// For destructors: stops the coroutines that their owners have not. The observer may be gone.
    void stop_leftovers() {
        world.observer = nullptr;
        for (Slot slot = 1; slot < table_.slot_count(); ++slot) {
            if (CoroutineOwner* owner = table_.owner(slot)) stop_all(*owner);
        }
    }

private:
    /// This is what the queues link together, so a queue leads straight to the body.
    struct Coroutine : Waiter {
        Coroutine(Slot its_slot, Routine&& body) : Waiter{.slot = its_slot}, routine{std::move(body)} {}
        Routine routine;
    };

    /// Steps `coroutine`, then whoever must run straight after it, and so on until no one must.
    /// A parent never calls the child that it yields, nor a child its parent: each returns to this
    /// loop, a trampoline. So such nesting uses no stack, however deep it goes.
    [[gnu::always_inline]] void run(Coroutine* coroutine) {
        while (coroutine != nullptr) coroutine = settle(*coroutine, step(*coroutine));
    }

    /// Runs the body to its next yield, or to its end. At a yield, `wait_` says what it wants.
    [[gnu::always_inline]] StepResult step(Coroutine& coroutine) {
        current_ = &coroutine;
        wait_.reset();
        const bool observed = world.observer != nullptr;
        if (observed) [[unlikely]] world.observer->step_began(table_.id(coroutine.slot));

        StepResult result = StepResult::threw;
        try {
            result = coroutine.routine.step(*this) ? StepResult::suspended : StepResult::finished;
        } catch (...) {
            log_current_exception();
        }

        if (observed) [[unlikely]] report_step(coroutine, result);
        current_ = nullptr;
        return result;
    }

    /// Acts on how a step ended. Gives the coroutine that must run straight away, if one must.
    [[gnu::always_inline]] Coroutine* settle(Coroutine& coroutine, StepResult result) {
        Slot next = 0;
        if (coroutine.is_stopped) [[unlikely]] {
            destroy_stopped(coroutine.slot);
        } else if (result == StepResult::suspended) [[likely]] {
            next = park(coroutine);
        } else {
            next = finish(coroutine, result);
        }
        return next != 0 ? &coroutines_[next] : nullptr;
    }

    /// Destroys a coroutine whose body is over. Gives the one that waited for it, if that must
    /// now run.
    Slot finish(Coroutine& coroutine, StepResult result) {
        const Slot slot = coroutine.slot;
        // If it threw, its waiter stays blocked for ever.
        const CoroutineId waiter = result == StepResult::finished && table_.waiter(slot) != 0
                                       ? table_.id(table_.waiter(slot))
                                       : CoroutineId{};
        const bool has_yielded = coroutine.has_yielded;
        retire(slot, result);
        destroy(slot); // This runs the body's destructors, which may stop the waiter.
        if (!waiter || !table_.alive(waiter)) return 0;

        table_.unblock(waiter.slot);
        if (has_yielded) return waiter.slot;
        next_frame_.push_back(coroutines_[waiter.slot]); // A child that never yields costs a frame.
        return 0;
    }

    /// Tests the condition that `coroutine` waits for, and says whether it may resume.
    bool poll(Coroutine& coroutine) {
        current_ = &coroutine; // The test is the user's code, and may stop the coroutine or throw.
        wait_.reset();
        bool keep_waiting = true;
        StepResult result = StepResult::suspended;
        try {
            keep_waiting = coroutine.condition->keep_waiting(world);
        } catch (...) {
            log_current_exception();
            result = StepResult::threw;
        }
        current_ = nullptr;

        if (!keep_waiting && !coroutine.is_stopped) {
            coroutine.condition = nullptr;
            return true;
        }
        wait_next_frame();
        settle(coroutine, result);
        return false;
    }

    /// Says whether it yielded.
    [[gnu::always_inline]] bool first_step(Coroutine& coroutine) {
        const StepResult result = step(coroutine);
        if (Coroutine* next = settle(coroutine, result)) [[unlikely]] run_cold(next);
        return result == StepResult::suspended;
    }
    [[gnu::noinline]] void run_cold(Coroutine* next) { run(next); }

    void add_woken_sleepers(WaitQueue& due) {
        for (const CoroutineId sleeper : woken_) {
            if (table_.alive(sleeper)) due.push_back(coroutines_[sleeper.slot]);
        }
        woken_.clear();
    }

    void report_step(Coroutine& coroutine, StepResult result) {
        if (world.observer == nullptr) return;
        if (wait_) world.observer->suspending(*wait_);
        world.observer->step_ended(coroutine.is_stopped ? StepResult::stopped : result,
                                   coroutine.routine.address());
    }

    Coroutine& emplace(CoroutineId id, Routine&& routine) {
        return coroutines_.emplace(id.slot, id.slot, std::move(routine));
    }

    /// From here on its id is stale.
    void retire(Slot slot, StepResult fate) {
        if (world.observer != nullptr) world.observer->coroutine_ended(table_.id(slot), fate);
        table_.retire(slot);
    }

    void destroy(Slot slot) {
        coroutines_.destroy(slot);
        table_.recycle(slot);
    }

    /// Children go before their parents, because a child may refer to its parent's locals. One
    /// that is in the middle of a step is left, with its parents, until settle() comes back here.
    void destroy_stopped(Slot innermost) {
        for (Slot slot = innermost; slot != 0 && !is_in_a_step(coroutines_[slot]);) {
            destroy(std::exchange(slot, table_.parent(slot)));
        }
    }

    [[nodiscard]] bool is_in_a_step(const Coroutine& coroutine) const {
        return &coroutine == current_ || coroutine.is_starting_another;
    }

    /// Filled for each slot that is in use. Room is made before a slot is taken, so that this
    /// holds even if memory runs out.
    SlotArray<Coroutine> coroutines_;
};

} // namespace tracecmp::engine
