// What `tracecmp show` and `tracecmp lower` print. Each listing has a file of its own.
#pragma once

#include <string>
#include <vector>

#include "tools/lower/lowering.hpp"
#include "tools/trace/trace.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

/// The variants' sources side by side. Suspension point [n] has the same number and colour in each,
/// and is on the same row in those that are beside each other. A line that has allocated in the run
/// of the same name, if there is one among `runs`, has a note below it.
std::string source_listing(const std::vector<trace::Identity>& variants,
                           const std::vector<trace::Trace>& runs, const Terminal& terminal);

/// For each coroutine, the variants' layouts side by side, a row to a word of memory; and then how
/// many bytes each variant spends on what. Empty if no trace has a layout.
std::string byte_maps(const std::vector<trace::Trace>& traces, const Terminal& terminal);

struct Dumped {
    trace::Identity variant;
    /// As GCC wrote it.
    std::string dump;
};

/// GCC's frame, ramp, actor and destroyer for each coroutine of each variant, tidied and marked as
/// such. The actor has the source's suspension points beside the lines that suspend and resume.
std::string gcc_listing(const std::vector<Dumped>& variants, const Terminal& terminal);

/// For each iterator: its source beside its class, or else the stages that are named; then what
/// became of each variable; and last, what was checked.
std::string lowering_listing(const lower::LoweredFile& file, const std::vector<std::string>& stages,
                             const Terminal& terminal);

} // namespace tracecmp::views
