#pragma once

#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

/// One sentence, which begins with EQUIVALENT, DIVERGED, FAILED, CUT SHORT, NOT COMPARED or,
/// for one variant alone, TRACED.
/// Not yet printable().
std::string verdict_sentence(const trace::Comparison& comparison);

/// What an operand has that was not compared, where that sentence does not say so. Each is meant
/// to follow "Not compared: ". Not yet printable().
std::vector<std::string> gap_sentences(const trace::Comparison& comparison);

/// How the runs ended, if they did not simply finish, and what else they have shown. Not yet
/// printable().
std::vector<std::string> ending_sentences(const trace::Comparison& comparison);

/// The verdict, each divergence with its values and source lines, the gaps, the endings, what
/// became of the allocations, and the lesson.
std::string verdict(const trace::Comparison& comparison, const Terminal& terminal);

} // namespace tracecmp::views
