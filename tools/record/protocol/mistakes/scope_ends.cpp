#include "tools/record/protocol/mistakes/scope_ends.hpp"

#include <array>

namespace tracecmp::protocol::scope_ends {
namespace {

struct Slot {
    ScopeEnd end;
    /// How many calls of keep_next() are not yet released.
    int keepers = 0;
};

/// Only the pages that are used take up memory.
constinit std::array<Slot, std::size_t{1} << 18U> slots;

Slot& slot_of(Address variable) {
    constexpr Address least_distance = 16;
    return slots[variable / least_distance % slots.size()];
}

} // namespace

void add(ScopeEnd end) {
    Slot& slot = slot_of(end.variable);
    const bool is_awaited = slot.end.variable == end.variable && slot.end.return_address == 0;
    if (slot.keepers == 0 || is_awaited) slot.end = end;
}

void keep_next(Address variable) {
    Slot& slot = slot_of(variable);
    ++slot.keepers;
    slot.end = {variable, 0};
}

void release(Address variable) { --slot_of(variable).keepers; }

std::optional<ScopeEnd> find(Address variable) {
    const ScopeEnd end = slot_of(variable).end;
    return end.variable == variable && end.return_address != 0 ? std::optional{end} : std::nullopt;
}

std::vector<ScopeEnd> all() {
    std::vector<ScopeEnd> ends;
    for (const Slot& slot : slots) {
        if (slot.end.return_address != 0) ends.push_back(slot.end);
    }
    return ends;
}

} // namespace tracecmp::protocol::scope_ends
