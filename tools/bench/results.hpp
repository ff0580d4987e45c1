// A benchmark, for people and for programs.
#pragma once

#include <string>

#include "tools/bench/benchmark.hpp"
#include "tools/bench/targets.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::bench {

std::string results_table(const Benchmark& benchmark, const views::Terminal& terminal);
/// A line for each target, which says whether it was met.
std::string targets_text(const std::vector<Target>& targets, const views::Terminal& terminal);
std::string results_json(const Benchmark& benchmark);

/// Times the compiler's passes on a short method and on a long one, and says how they did.
std::string time_passes(const views::Terminal& terminal);

} // namespace tracecmp::bench
