// What a run has shown beyond its frames. Each is a whole sentence or two, not yet printable().
#pragma once

#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"

namespace tracecmp::views {

/// Each begins with its file and line.
std::vector<std::string> mistake_sentences(const trace::Comparison& comparison);

/// A program's exit status if that is not 0, its remarks, and the frames that Clang elided.
std::vector<std::string> finding_sentences(const trace::Comparison& comparison);

} // namespace tracecmp::views
