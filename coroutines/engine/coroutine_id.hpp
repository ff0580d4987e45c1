#pragma once

#include <cstdint>

namespace tracecmp::engine {

/// An index into the scheduler's tables. Slots are reused, and slot 0 means "none".
using Slot = std::uint32_t;
inline constexpr Slot no_slot = 0;

/// Names a coroutine and does not own it. A slot's generation moves on when its coroutine ends,
/// so an id that outlives its coroutine goes stale, and is harmless to stop or to wait for.
struct CoroutineId {
    Slot slot = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return slot != 0; }
    bool operator==(const CoroutineId&) const = default;
};

} // namespace tracecmp::engine
