// What a learner reads.
#pragma once

#include <string>
#include <vector>

#include "tools/views/grid.hpp"
#include "tools/workshop/progress.hpp"

namespace tracecmp::workshop {

/// That it is solved and what that proves, or the first mistake with the frames that led to it.
std::string feedback(const Exercise& exercise, const Judgement& judgement,
                     const views::Terminal& terminal);

/// Names the command that gives a hint. Empty if none is needed, or the exercise has none.
std::string offer_of_hint(const Exercise& exercise, const Judgement& judgement,
                          const views::Terminal& terminal);

/// The mistake in one line, which is meant to follow the exercise's name. Not yet printable().
std::string mistake_line(const Mistake& mistake);

views::Cell cell_for(Standing standing);

/// A row per exercise, and the score. `standings` is in the order of the course's exercises.
std::string progress_table(const Course& course, const std::vector<Standing>& standings,
                           const views::Terminal& terminal);

/// `shown` is the first few of the exercise's hints.
std::string hint_list(const Exercise& exercise, const std::vector<std::string>& shown,
                      const views::Terminal& terminal);

// claims.cpp

/// Whole sentences that claim all that the exercise's trials check, and no more.
std::string what_a_pass_shows(const Exercise& exercise, const Judgement& pass);

} // namespace tracecmp::workshop
