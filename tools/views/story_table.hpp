// A story's rows, laid out for a terminal.
#pragma once

#include <string>

#include "tools/views/story.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

/// A row's text, indented by its depth and wrapped to `width`.
Lines story_lines(const StoryRow& row, int width);

/// With its heading and its key. Empty if the trace has neither events nor printed text.
std::string story_table(const trace::Trace& trace, const Terminal& terminal);

} // namespace tracecmp::views
