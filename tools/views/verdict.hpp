#pragma once

#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::views {

struct Verdict {
    /// EQUIVALENT, DIVERGED, FAILED, CUT SHORT, NOT COMPARED or, for one variant alone, TRACED.
    std::string_view word;
    std::string reason;
    /// Whether the reason begins as "in frame 3:" does.
    bool names_frame = false;
};

Verdict verdict_of(const trace::Comparison& comparison);

/// The word and the reason as one sentence. Not yet printable().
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
/// The part of that about the allocations and the budget. It is often empty.
std::string cost_verdict(const trace::Comparison& comparison, const Terminal& terminal);

// budget_verdict.cpp

/// How one run stands against the budget. Not yet printable().
struct BudgetVerdict {
    trace::Budget::Standing standing = trace::Budget::Standing::within;
    /// It begins with WITHIN BUDGET, OVER BUDGET or BUDGET NOT CHECKED.
    std::string sentence;
    /// If it is over: the lines that allocate while running, worst first. Also, if it is
    /// not within: the calls that allocate in Unity.
    std::vector<std::string> lines;
};

/// "2 allocations and 64 B"
std::string budget_caption(const trace::Budget& budget);

/// One for each run, or none if there is no budget.
std::vector<BudgetVerdict> budget_verdicts(const trace::Comparison& comparison);

// findings.cpp: what a run has shown beyond its frames. Nothing here is printable() yet.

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
