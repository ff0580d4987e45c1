// What `tracecmp lower` prints.
#pragma once

#include <string>
#include <vector>

#include "tools/lower/lowering.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

/// For each iterator: its source beside its class, or else the stages that are named; then what
/// became of each variable; and last, what was checked.
std::string lowering_listing(const lower::LoweredFile& file, const std::vector<std::string>& stages,
                             const Terminal& terminal);

} // namespace tracecmp::views
