// A program may replace the global operator new and delete. The watcher's are linked in their
// place, and pass each of the program's calls on to them.
#pragma once

#include <cstddef>
#include <optional>

#include "tools/record/protocol/code_map.hpp"

namespace tracecmp::protocol {

/// Looks for the program's replacements. Call it once, during a Turn.
void find_replaced_allocator(const CodeMap& code);

/// As operator new does. What is allocated during a Turn is the watcher's own, and never
/// reaches a replacement.
void* allocate_block(std::size_t bytes);

/// Gives a block back to the allocator that it came from. `bytes` is that of a sized delete.
void free_block(void* block, std::optional<std::size_t> bytes);

} // namespace tracecmp::protocol
