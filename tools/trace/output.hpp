// What "equivalent" means for programs: they print the same lines, and exit with the same status.
// One may resume its coroutines more often than another, so their frames are not lined up.
#pragma once

#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"

namespace tracecmp::trace {

struct OutputLine {
    std::string text;
    /// In which it was completed.
    int frame = 0;
};

/// Fills in the divergences and `lines_compared`. There is an output for each of the traces. Of a
/// program that was cut off, the lines that it did print are compared.
void compare_outputs(const std::vector<std::vector<OutputLine>>& outputs, Comparison& comparison);

} // namespace tracecmp::trace
