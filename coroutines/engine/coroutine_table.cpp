#include "coroutines/engine/coroutine_table.hpp"

namespace tracecmp::engine {

CoroutineTable::CoroutineTable() : rows_(1) {}

void CoroutineTable::add_free_slot() {
    // Doubling could leave half the rows unused, and they are a large part of a coroutine's memory.
    if (rows_.size() == rows_.capacity()) rows_.reserve(rows_.size() + rows_.size() / 4 + 16);
    rows_.emplace_back();
    recycle(slot_count() - 1);
}

CoroutineId CoroutineTable::add_child(Slot parent) {
    const CoroutineId child = add(*owner(parent));
    rows_[child.slot].parent = parent;
    block(parent, child.slot);
    return child;
}

void CoroutineTable::block(Slot waiter, Slot awaited) {
    set_state(waiter, CoroutineState::blocked);
    --unblocked_count_;
    rows_[waiter].awaited = awaited;
    if (awaited != 0) rows_[awaited].waiter = waiter;
}

void CoroutineTable::unblock(Slot slot) {
    set_state(slot, CoroutineState::active);
    ++unblocked_count_;
}

bool CoroutineTable::can_resume(CoroutineId id) const {
    if (!contains(id)) return false;
    Slot slot = id.slot;
    while (state(slot) == CoroutineState::blocked) {
        slot = awaited(slot);
        // A coroutine has one waiter at most, so a cycle of waits must come back to the start.
        if (slot == 0 || slot == id.slot) return false;
    }
    return true;
}

} // namespace tracecmp::engine
