#pragma once

#include <string>
#include <vector>

#include "tools/trace/trace.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

struct Dumped {
    trace::Identity variant;
    /// As GCC wrote it.
    std::string dump;
};

/// GCC's frame, ramp, actor and destroyer for each coroutine of each variant, tidied and marked as
/// such. The actor has the source's suspension points beside the lines that suspend and resume.
std::string gcc_listing(const std::vector<Dumped>& variants, const Terminal& terminal);

} // namespace tracecmp::views
