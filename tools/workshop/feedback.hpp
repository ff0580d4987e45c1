// What a learner reads.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/views/terminal.hpp"
#include "tools/workshop/judge.hpp"

namespace tracecmp::workshop {

/// That it is solved and what that proves, or the first mistake with the frames that led to it.
std::string feedback(const Exercise& exercise, const std::optional<Mistake>& mistake,
                     const views::Terminal& terminal);

/// A row per exercise, and the score. `standings` is in the order of exercises().
std::string progress_table(const std::vector<Standing>& standings, const views::Terminal& terminal);

/// `shown` is the first few of the exercise's hints.
std::string hint_list(const Exercise& exercise, const std::vector<std::string>& shown,
                      const views::Terminal& terminal);

} // namespace tracecmp::workshop
