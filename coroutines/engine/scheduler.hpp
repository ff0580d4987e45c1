// A model of Unity's coroutine scheduler: it starts, steps and stops routines of one kind.
// docs/reference/scheduler.md lists its rules, and says which of them Unity documents.
//
// A Routine owns a suspended body, and destroys it when it is itself destroyed. It has:
//
//   bool step(Scheduler&)         Runs the body. If the body suspends, step() has called one of
//                                 the wait_ functions and returns true. May throw.
//   const void* address() const   Where the body's state lies, for an observer and to prefetch.
//
// In a step, the first coroutine that is due in a queue runs to its next yield, and then waits
// again. To follow one, read resume_due(), then run(), step() and settle(), then park() in
// waits.hpp, and last add() in wait_queue.hpp.
// [[likely]], [[unlikely]] and [[gnu::always_inline]] are hints to the optimiser, and mean no more.
#pragma once

#include <memory>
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
        WaitQueue* queue = queue_for(phase);
        if (queue == nullptr) return;
        if (phase == Phase::after_update) add_woken_sleepers();

        // Nothing is popped here. A coroutine stops being due when it waits again, or ends.
        Prefetcher prefetcher;
        while (queue->any_due()) {
            auto& coroutine = static_cast<Coroutine&>(queue->first_due());
            prefetcher.look_ahead(coroutine);
            if (coroutine.has_condition) [[unlikely]] {
                if (!poll(coroutine)) continue;
            }
            run(coroutine);
        }
    }

    /// StartCoroutine: runs `routine` at once, up to its first yield. Gives the null id if it
    /// ended without yielding.
    CoroutineId start(CoroutineOwner& owner, Routine&& routine) {
        make_room_for_one();
        const CoroutineId id = table_.add(owner);
        Coroutine& coroutine = emplace(id, std::move(routine));

        const StepResult result = current_ == nullptr ? run(coroutine) : run_inside_step(coroutine);
        return result == StepResult::suspended ? id : CoroutineId{};
    }

    /// `yield return Child()`: the child's first step follows the current step directly.
    void wait_child(Routine child, std::source_location where = {}) {
        CoroutineId id;
        if (current_can_wait()) {
            make_room_for_one();
            id = table_.add_child(current_->slot);
            emplace(id, std::move(child)).is_new_child = true;
        }
        ask_for(WaitKind::child, where);
        asked_.awaited = id;
    }

    /// StopCoroutine: stops `id` and the children nested in it. A stale or null id is ignored.
    void stop(CoroutineId id) {
        if (!table_.contains(id)) return;
        table_.forget_parent(id.slot); // If it has one, that is left waiting.
        Slot innermost = no_slot;
        for (Slot slot = id.slot; slot != no_slot;) {
            innermost = std::exchange(slot, table_.child(slot));
            coroutines_[innermost].is_stopped = true;
            retire(coroutines_[innermost], StepResult::stopped);
        }
        destroy_stopped(innermost);
    }

    /// StopAllCoroutines.
    void stop_all(CoroutineOwner& owner) {
        while (Slot slot = owner.newest) {
            while (table_.parent(slot) != no_slot) slot = table_.parent(slot);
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
        Coroutine(Slot its_slot, Routine&& body) : routine{std::move(body)} { slot = its_slot; }
        Routine routine;
    };

    /// Takes one step of `coroutine`, acts on how that ended, and gives the result.
    [[gnu::always_inline]] StepResult run(Coroutine& coroutine) {
        const StepResult result = step(coroutine);
        if (const Slot next = settle(coroutine, result); next != no_slot) [[unlikely]]
            run_chain(next);
        return result;
    }

    /// Runs the body to its next yield, or to its end. At a yield, `asked_` says what it wants.
    [[gnu::always_inline]] StepResult step(Coroutine& coroutine) {
        current_ = &coroutine;
        asked_.wait = no_wait;
        if (world.observer != nullptr) [[unlikely]]
            report_start(coroutine);

        StepResult result = StepResult::threw;
        try {
            result = coroutine.routine.step(*this) ? StepResult::suspended : StepResult::finished;
        } catch (...) {
            log_current_exception();
        }

        if (world.observer != nullptr) [[unlikely]]
            report_end(coroutine, result);
        current_ = nullptr;
        return result;
    }

    /// Acts on how a step ended. Gives the coroutine that must run straight away, or `no_slot`.
    [[gnu::always_inline]] Slot settle(Coroutine& coroutine, StepResult result) {
        if (result == StepResult::suspended && !coroutine.is_stopped) [[likely]]
            return park(coroutine);
        if (!coroutine.is_stopped) return finish(coroutine, result);
        destroy_stopped(coroutine.slot);
        return no_slot;
    }

    /// Runs a child that has just been yielded, or a parent whose child has ended, and so on until
    /// no one must run straight away. Neither calls the other: each returns to this loop, a
    /// trampoline. So such nesting uses no stack, however deep it goes.
    void run_chain(Slot next) {
        while (next != no_slot) {
            Coroutine& coroutine = coroutines_[next];
            const StepResult result = step(coroutine);
            if (result == StepResult::suspended) coroutine.is_new_child = false;
            next = settle(coroutine, result);
        }
    }

    /// Destroys a coroutine whose body is over. Gives the one that waited for it, if that must
    /// now run, and otherwise `no_slot`.
    Slot finish(Coroutine& coroutine, StepResult result) {
        const Slot waiter = table_.waiter(coroutine.slot);
        // If it threw, its waiter stays blocked for ever.
        if (waiter != no_slot && result == StepResult::finished)
            return finish_awaited(coroutine, table_.id(waiter));
        retire(coroutine, result);
        destroy(coroutine);
        return no_slot;
    }

    /// The same, for one that has come to its end while `waiter` waited for it.
    Slot finish_awaited(Coroutine& coroutine, CoroutineId waiter) {
        const bool never_yielded = coroutine.is_new_child;
        retire(coroutine, StepResult::finished);
        destroy(coroutine); // This runs the body's destructors, which may stop the waiter.
        if (!table_.alive(waiter)) return no_slot;

        table_.unblock(waiter.slot);
        if (!never_yielded) return waiter.slot;
        next_frame_.add(coroutines_[waiter.slot]); // A child that never yields costs a frame.
        return no_slot;
    }

    /// Tests the condition that `coroutine` waits for, and says whether it may resume.
    bool poll(Coroutine& coroutine) {
        current_ = &coroutine; // The test is the user's code, and may stop the coroutine or throw.
        bool keep_waiting = true;
        StepResult result = StepResult::suspended;
        try {
            keep_waiting = conditions_[coroutine.slot]->keep_waiting(world);
        } catch (...) {
            log_current_exception();
            result = StepResult::threw;
        }
        current_ = nullptr;

        if (!keep_waiting && !coroutine.is_stopped) {
            coroutine.has_condition = false;
            return true;
        }
        wait_next_frame();
        settle(coroutine, result);
        return false;
    }

    /// run(), for a coroutine that the current one starts. The current step goes on afterwards.
    StepResult run_inside_step(Coroutine& coroutine) {
        Waiter& starter = *current_;
        const Suspension asked = asked_;
        starter.is_starting_another = true;
        const StepResult result = run(coroutine);
        starter.is_starting_another = false;
        current_ = &starter;
        asked_ = asked;
        return result;
    }

    void add_woken_sleepers() {
        for (const CoroutineId sleeper : woken_) {
            if (table_.alive(sleeper)) next_frame_.add_as_due(coroutines_[sleeper.slot]);
        }
        woken_.clear();
    }

    void report_start(const Coroutine& coroutine) {
        asked_ = {.wait = no_wait};
        world.observer->step_began(table_.id(coroutine.slot));
    }

    void report_end(const Coroutine& coroutine, StepResult result) {
        if (asked_.wait != no_wait) world.observer->suspending(asked_);
        world.observer->step_ended(coroutine.is_stopped ? StepResult::stopped : result,
                                   coroutine.routine.address());
    }

    void make_room_for_one() {
        if (!table_.has_free_slot()) [[unlikely]]
            coroutines_.make_room_for(table_.slot_count());
    }

    Coroutine& emplace(CoroutineId id, Routine&& routine) {
        return coroutines_.emplace(id.slot, id.slot, std::move(routine));
    }

    /// From here on its id is stale, and it is in no queue.
    void retire(Coroutine& coroutine, StepResult fate) {
        coroutine.leave_queue();
        if (world.observer != nullptr) [[unlikely]]
            world.observer->coroutine_ended(table_.id(coroutine.slot), fate);
        table_.retire(coroutine.slot);
    }

    void destroy(Coroutine& coroutine) {
        const Slot slot = coroutine.slot;
        std::destroy_at(&coroutine);
        table_.recycle(slot);
    }

    /// Children go before their parents, because a child may refer to its parent's locals. One
    /// that is in the middle of a step is left, with its parents, until settle() comes back here.
    void destroy_stopped(Slot innermost) {
        const bool was_stopping = std::exchange(is_stopping_, true);
        for (Slot slot = innermost; slot != no_slot && !is_in_a_step(coroutines_[slot]);) {
            destroy(coroutines_[std::exchange(slot, table_.parent(slot))]);
        }
        is_stopping_ = was_stopping;
    }

    [[nodiscard]] bool is_in_a_step(const Coroutine& coroutine) const {
        return &coroutine == current_ || coroutine.is_starting_another;
    }

    /// Filled for each slot that is in use. Room is made before a slot is taken, so that this
    /// holds even if memory runs out.
    SlotArray<Coroutine> coroutines_;
};

} // namespace tracecmp::engine
