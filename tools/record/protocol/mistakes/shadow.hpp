// What AddressSanitizer knows about the program's memory. It keeps a shadow byte for every eight
// bytes, which says whether they may be used, and if not, why. Those that may not are "poisoned".
// It keeps dead memory from being used again for a while: a freed block waits in a quarantine, and
// each call has its locals on a "fake stack" that outlasts the call.
//
// Call any other function here only if is_linked().
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tools/inspect/memory.hpp"

namespace tracecmp::protocol::shadow {

using inspect::Address;
using inspect::Block;

enum class State : std::uint8_t {
    usable,
    dead_local, ///< Its scope has ended, or its function has returned.
    freed,
    trapped, ///< By trap().
    no_object,
};

/// Whether the program has the sanitizer's runtime.
bool is_linked();

/// Takes any address.
State state_of(Address address);
inline bool is_dead(Address address) {
    return state_of(address) == State::dead_local || state_of(address) == State::freed;
}
/// The first of these bytes that is not usable.
std::optional<Address> first_poisoned(Block bytes);

/// Poisons usable bytes, so that their next use is reported. It works in units of eight bytes, so a
/// neighbour's use may be reported too.
void trap(Block bytes);
void untrap(Block bytes);

/// The fake stack of a thread is unmapped when the thread ends. If that has happened to this local,
/// its memory is mapped again and poisoned, so that a use of it is reported and does not crash.
void restore_if_unmapped(Block local);

/// From now on the sanitizer prints nothing.
void silence_reports();

struct Variable {
    Block block;
    /// Empty for a temporary.
    std::string_view name;
    /// That of its declaration, or 0.
    int line = 0;
    /// Where the function that it belongs to begins.
    Address function = 0;
};

/// The local or the temporary on a stack that holds an address, be it alive or dead.
std::optional<Variable> variable_at(Address address);

/// The freed block that holds an address. Its size is rounded up to a multiple of eight.
Block freed_block_at(Address address);
/// The return addresses of the calls that allocated and freed that block, innermost first.
std::vector<Address> calls_that_allocated(Address address);
std::vector<Address> calls_that_freed(Address address);

} // namespace tracecmp::protocol::shadow
