// What a run has shown beyond its frames. Nothing here is printable() yet.
#pragma once

#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"

namespace tracecmp::views {

/// Each run's notices under its name, a line each. The minor ones are only counted.
std::vector<std::string> notice_lines(const trace::Comparison& comparison);

/// For each script that ran on .NET where Mono would have been the default.
std::vector<std::string> fallback_sentences(const trace::Comparison& comparison);

/// Each begins with its file and line.
std::vector<std::string> mistake_sentences(const trace::Comparison& comparison);

/// A program's exit status if that is not 0, its remarks, and the frames that Clang elided.
std::vector<std::string> finding_sentences(const trace::Comparison& comparison);

/// Names the suspension points that never ran. For a port, or under a budget, a second sentence
/// names the statements. Each is meant to follow "Not reached: ".
std::vector<std::string> unreached_sentences(const trace::Comparison& comparison);

} // namespace tracecmp::views
