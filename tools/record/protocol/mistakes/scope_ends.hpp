// Where the variables on the stacks have died. GCC reports the end of each temporary, and of each
// variable of an inner block. The others last until their function returns. Clang reports nothing.
//
// A busy program makes millions of these reports, so they take no WatcherLock. Each goes into a
// table by the variable's address, in the place of the one before.
#pragma once

#include <optional>
#include <vector>

#include "tools/inspect/memory.hpp"

namespace tracecmp::protocol::scope_ends {

using inspect::Address;

struct ScopeEnd {
    Address variable = 0;
    /// Of the call that has reported it.
    Address return_address = 0;
};

/// Any thread may call this at any time.
void add(ScopeEnd end);

/// For a variable that is alive. From now until release(), its next end stays in the table, even if
/// a later call has a variable in the same place.
void keep_next(Address variable);
void release(Address variable);

std::optional<ScopeEnd> find(Address variable);
/// In no order.
std::vector<ScopeEnd> all();

} // namespace tracecmp::protocol::scope_ends
