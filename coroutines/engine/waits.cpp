#include "coroutines/engine/waits.hpp"

#include <cmath>
#include <exception>

namespace tracecmp::engine {

void Waits::wait_seconds(float seconds, std::source_location where) {
    wait_ = {WaitKind::seconds, where, seconds};
}

void Waits::wait_fixed_update(std::source_location where) {
    wait_ = {WaitKind::fixed_update, where};
}

void Waits::wait_end_of_frame(std::source_location where) {
    wait_ = {WaitKind::end_of_frame, where};
}

void Waits::wait_condition(Condition& condition, std::source_location where) {
    if (current_can_wait() && condition.keep_waiting(world)) current_->condition = &condition;
    wait_ = {WaitKind::condition, where};
}

void Waits::wait_coroutine(CoroutineId other, std::source_location where) {
    if (!other) {
        wait_next_frame(where);
        return;
    }
    wait_ = {WaitKind::coroutine, where, 0.0f, table_.contains(other) ? other : CoroutineId{}};
}

void Waits::continue_at_once() {
    if (current_can_wait()) table_.set_state(current_->slot, CoroutineState::ready);
}

Slot Waits::park_for_other_wait(Waiter& waiter) {
    if (table_.state(waiter.slot) == CoroutineState::ready) {
        table_.set_state(waiter.slot, CoroutineState::active);
        return waiter.slot;
    }
    if (!wait_) return 0; // It asked for nothing, so it joins no queue and no one will resume it.

    switch (wait_->wait) {
    case WaitKind::next_frame:
    case WaitKind::condition: next_frame_.push_back(waiter); break;
    case WaitKind::fixed_update: fixed_update_.push_back(waiter); break;
    case WaitKind::end_of_frame: end_of_frame_.push_back(waiter); break;
    case WaitKind::seconds: sleep(waiter, wait_->seconds); break;
    case WaitKind::coroutine: return join(waiter, wait_->awaited);
    case WaitKind::child: return table_.child(waiter.slot);
    }
    return 0;
}

void Waits::sleep(Waiter& waiter, float seconds) {
    if (seconds <= 0.0f) {
        next_frame_.push_back(waiter);
    } else if (std::isfinite(seconds)) {
        timers_.add(world.time.frame_time(), seconds, table_.id(waiter.slot), table_);
    } else {
        table_.block(waiter.slot);
    }
}

Slot Waits::join(Waiter& waiter, CoroutineId other) {
    if (!table_.alive(other)) return waiter.slot;
    if (table_.waiter(other.slot) == 0) {
        table_.block(waiter.slot, other.slot);
    } else {
        world.log("Another coroutine is already waiting for this coroutine");
        table_.block(waiter.slot);
    }
    return 0;
}

void Waits::begin_frame(float dt) {
    world.time.begin_frame(dt);
    this_frame_.take_all(next_frame_);
    timers_.collect_matured(world.time.frame_time(), woken_);
}

WaitQueue& Waits::take_due(Phase phase) {
    if (phase == Phase::after_fixed_update) due_.take_all(fixed_update_);
    if (phase == Phase::after_update) due_.take_all(this_frame_);
    if (phase == Phase::end_of_frame) due_.take_all(end_of_frame_);
    return due_;
}

void Waits::log_current_exception() const {
    try {
        throw;
    } catch (const std::exception& error) {
        world.log(error.what());
    } catch (...) {
        world.log("an exception that is not a std::exception");
    }
}

} // namespace tracecmp::engine
