// The scheduler's bookkeeping: which coroutines are alive, whose they are, and who waits for whom.
// It runs nothing, and a step that ends by waiting for the next frame does not touch it. No
// operation scans the table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "coroutines/engine/allocation_label.hpp"
#include "coroutines/engine/coroutine_id.hpp"

namespace tracecmp::engine {

enum class CoroutineState : std::uint8_t {
    active,  ///< Running, or in a wait queue.
    blocked, ///< In no queue: it waits for another coroutine, or for ever.
    ready,   ///< It has asked to go on at once.
};

/// The head of one object's list of coroutines. It must stay in place while it has any.
struct CoroutineOwner {
    Slot newest = 0;
};

class CoroutineTable {
public:
    CoroutineTable();

    /// An active coroutine. Slots are reused first, and otherwise count up.
    CoroutineId add(CoroutineOwner& owner);
    /// One that `parent` waits for, and that is stopped along with it.
    CoroutineId add_child(Slot parent);
    /// Makes its ids stale and cuts its ties. The slot stays taken until recycle(), because a
    /// coroutine that has been stopped may still be running.
    void retire(Slot slot);
    void recycle(Slot slot);
    void forget_parent(Slot slot) { rows_[slot].parent = 0; }

    /// Takes `waiter` out of play until unblock(). With no `awaited`, that is for ever.
    void block(Slot waiter, Slot awaited = 0);
    void unblock(Slot slot);

    /// For ids that this table gave out.
    [[nodiscard]] bool alive(CoroutineId id) const {
        return rows_[id.slot].generation == id.generation;
    }
    /// Like alive(), for an id from anywhere. Another table's is harmless, but may name a coroutine
    /// here.
    [[nodiscard]] bool contains(CoroutineId id) const {
        return id.slot < rows_.size() && alive(id);
    }
    [[nodiscard]] CoroutineId id(Slot slot) const { return {slot, rows_[slot].generation}; }
    [[nodiscard]] CoroutineState state(Slot slot) const { return rows_[slot].state; }
    /// To go into or out of `blocked`, use block() and unblock().
    void set_state(Slot slot, CoroutineState state) { rows_[slot].state = state; }

    [[nodiscard]] bool has_free_slot() const { return first_free_ != 0; }
    /// Also the slot that add() gives if none is free.
    [[nodiscard]] Slot slot_count() const { return static_cast<Slot>(rows_.size()); }
    /// Null if the slot is free.
    [[nodiscard]] CoroutineOwner* owner(Slot slot) const { return rows_[slot].owner; }

    [[nodiscard]] Slot waiter(Slot slot) const { return rows_[slot].waiter; }
    [[nodiscard]] Slot awaited(Slot slot) const { return rows_[slot].awaited; }
    [[nodiscard]] Slot parent(Slot slot) const { return rows_[slot].parent; }
    [[nodiscard]] Slot child(Slot slot) const {
        return parent(awaited(slot)) == slot ? awaited(slot) : 0;
    }

    /// A blocked coroutine needs another to end first. If all are blocked, none ever will.
    [[nodiscard]] bool any_can_resume() const { return unblocked_count_ > 0; }
    [[nodiscard]] bool can_resume(CoroutineId id) const;

private:
    struct Row {
        CoroutineOwner* owner = nullptr;
        /// Goes up when a coroutine takes the slot, and again when it ends. So no id that was
        /// given out matches a free slot, and neither does the null id.
        std::uint32_t generation = 1;
        /// Its neighbours in its owner's list. In a free slot, `older` is the next free slot.
        Slot newer = 0;
        Slot older = 0;
        Slot waiter = 0;  ///< Who waits for it to end.
        Slot awaited = 0; ///< Whose end it waits for.
        Slot parent = 0;  ///< Who yielded it as a child.
        CoroutineState state = CoroutineState::active;
    };

    void add_free_slot();

    /// Row 0 exists and is never alive, so a link to "none" can be written without a test.
    EngineVector<Row> rows_;
    Slot first_free_ = 0;
    /// How many coroutines are alive and not blocked.
    std::size_t unblocked_count_ = 0;
};

// Every start and every end goes through these three, so they are inline.

inline CoroutineId CoroutineTable::add(CoroutineOwner& owner) {
    if (!has_free_slot()) [[unlikely]]
        add_free_slot();
    const Slot slot = first_free_;
    Row& row = rows_[slot];
    first_free_ = row.older;
    row = {.owner = &owner, .generation = row.generation + 1, .older = owner.newest};
    rows_[owner.newest].newer = slot;
    owner.newest = slot;
    ++unblocked_count_;
    return {slot, row.generation};
}

inline void CoroutineTable::retire(Slot slot) {
    Row& row = rows_[slot];
    (row.newer != 0 ? rows_[row.newer].older : row.owner->newest) = row.older;
    rows_[row.older].newer = row.newer;
    rows_[row.awaited].waiter = 0;
    rows_[row.waiter].awaited = 0;

    if (row.state != CoroutineState::blocked) --unblocked_count_;
    ++row.generation;
}

inline void CoroutineTable::recycle(Slot slot) {
    rows_[slot].owner = nullptr;
    rows_[slot].older = first_free_;
    first_free_ = slot;
}

} // namespace tracecmp::engine
