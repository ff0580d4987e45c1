#pragma once

#include <string>

#include "tools/trace/comparison.hpp"
#include "tools/views/story.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

/// The default output: a title, the frames if they were kept, the allocations, the lines that
/// made them, and the verdict.
std::string table(const trace::Comparison& comparison, const Terminal& terminal);

// Its parts, which have a file each.

/// A row per frame, with a line per step, and a key to the words in it.
std::string frame_table(const trace::Comparison& comparison, const Terminal& terminal);

/// A story row's text, indented by its depth and wrapped to `width`.
Lines story_lines(const StoryRow& row, int width);

/// A story's rows, with a heading and a key. Empty if the trace has neither events nor printed
/// text.
std::string story_table(const trace::Trace& trace, const Terminal& terminal);

/// Each variant's allocations by cause, against the baseline's, and what it was built with.
std::string allocation_table(const trace::Comparison& comparison, const Terminal& terminal);

} // namespace tracecmp::views
