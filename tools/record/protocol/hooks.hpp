#pragma once

#include "tools/record/protocol/watcher.hpp"

namespace tracecmp::protocol {

/// Null if a call must pass unwatched: before the program's start, after its end, and during a
/// Turn.
Watcher* active_watcher();

/// Has global_new.cpp look for the program's own operator new and delete. Call it once, during a
/// Turn.
void find_replaced_allocator(const CodeMap& code);

} // namespace tracecmp::protocol
