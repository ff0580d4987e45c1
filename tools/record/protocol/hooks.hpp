#pragma once

#include "tools/record/protocol/watcher.hpp"

namespace tracecmp::protocol {

/// Null if a call must pass unwatched: before the program's start, after its end, and during a
/// Turn.
Watcher* active_watcher();

} // namespace tracecmp::protocol
