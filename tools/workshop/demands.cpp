#include <algorithm>
#include <ranges>

#include <fmt/ranges.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/verdict.hpp"
#include "tools/workshop/mistake.hpp"

namespace tracecmp::workshop {
namespace {

constexpr std::size_t most_members_named = 5;

/// What kinds of coroutine ran. One of C++ counts as an iterator here.
struct CoroutinesRun {
    bool async = false;
    bool iterator = false;
    /// Only a script can tell. In a program, such a class is ordinary code.
    bool hand_written = false;
};

CoroutinesRun coroutines_in(const trace::Trace& trace) {
    CoroutinesRun run;
    for (const trace::Frame& frame : trace.frames) {
        for (const trace::Event& event : frame.events)
            (event.is_async ? run.async : run.iterator) = true;
        if (trace.is_program()) continue;
        for (const trace::Step& step : frame.steps) {
            run.async |= step.is_async;
            run.hand_written |= step.is_hand_written;
            run.iterator |= !step.is_async && !step.is_hand_written;
        }
    }
    return run;
}

/// A class of the learner's that only wraps an iterator has steps of its own, and the iterator has
/// none. But that still comes to a `yield`.
bool is_script_by_hand(const trace::ScriptRun& script, CoroutinesRun run) {
    return run.hand_written && !script.reached_suspension;
}

bool is_written_as(WrittenAs wanted, const trace::Trace& attempt) {
    const CoroutinesRun run = coroutines_in(attempt);
    const bool is_cpp_effect = attempt.as<trace::EffectRun>() != nullptr;
    switch (wanted) {
    case WrittenAs::state_machine:
        if (const auto* script = attempt.as<trace::ScriptRun>())
            return is_script_by_hand(*script, run);
        return is_cpp_effect ? attempt.style == trace::Style::lowered : !run.async && !run.iterator;
    case WrittenAs::coroutine:
        return is_cpp_effect ? attempt.style != trace::Style::lowered : run.iterator;
    case WrittenAs::generator: return is_cpp_effect && attempt.style == trace::Style::generator;
    case WrittenAs::awaitable: return is_cpp_effect && attempt.style == trace::Style::awaitable;
    case WrittenAs::own_type: return is_cpp_effect && attempt.style == trace::Style::other;
    case WrittenAs::iterator: return run.iterator && !run.async;
    case WrittenAs::async: return run.async && !run.iterator && !run.hand_written;
    }
    std::unreachable();
}

std::string how_to_write(WrittenAs wanted, const trace::Trace& attempt) {
    const std::string must_return = "the function that TRACECMP_EFFECT names must return ";
    switch (wanted) {
    case WrittenAs::state_machine:
        if (attempt.as<trace::EffectRun>() != nullptr) return must_return + "Ref<IEnumerator>";
        return fmt::format("it must be a state machine that you write by hand, with no {}",
                           attempt.style == trace::Style::csharp ? "`yield` and no async method"
                                                                 : "coroutine");
    case WrittenAs::coroutine: return "it must do its work in a coroutine, and none has run";
    case WrittenAs::generator: return must_return + "std::generator<Wait>";
    case WrittenAs::awaitable: return must_return + "Task";
    case WrittenAs::own_type: return must_return + "the type that this file defines";
    case WrittenAs::iterator:
        return "it must do its work in an iterator with `yield`, and in no async method";
    case WrittenAs::async: return "it must do its work in an async method, and in no IEnumerator";
    }
    std::unreachable();
}

bool exceeds(trace::Tally spent, const trace::Budget& budget) {
    return spent.count > budget.allocations.value_or(INT64_MAX) ||
           spent.bytes > budget.bytes.value_or(INT64_MAX);
}

/// A budget of nothing is broken by one frame, which can be shown.
std::optional<Mistake> first_garbage(const trace::Trace& attempt) {
    for (const trace::Frame& frame : attempt.frames | std::views::drop(1)) {
        if (frame.allocations.empty()) continue;
        const auto names = mapped(frame.allocations, &trace::Allocation::type_or_cause);
        return Mistake{Mistake::Kind::garbage, "allocations", frame.number, "0",
                       fmt::format("{} ({})", names.size(), fmt::join(names, ", "))};
    }
    return std::nullopt;
}

std::optional<Mistake> effect_over_budget(const trace::Comparison& comparison) {
    const trace::Budget& budget = comparison.budget;
    const trace::Trace& attempt = comparison.traces.back();
    views::BudgetVerdict verdict = views::budget_verdicts(comparison).back();
    if (verdict.standing == trace::Budget::Standing::within) return std::nullopt;

    Mistake mistake{Mistake::Kind::over_budget, verdict.sentence};
    if (budget.allows_nothing() && attempt.counts_allocations())
        mistake = first_garbage(attempt).value_or(mistake);
    mistake.details = std::move(verdict.lines);
    return mistake;
}

std::optional<Mistake> program_over_budget(const trace::Comparison& comparison) {
    const trace::Budget& budget = comparison.budget;
    const trace::Trace& attempt = comparison.traces.back();
    if (budget.allocations && !attempt.counts_allocations()) {
        throw Trouble{"the exercise has `max-allocations`, and .NET counts bytes but no objects: "
                      "give it `max-bytes`, or `runtime: unity`"};
    }
    if (exceeds(attempt.allocations(), budget)) {
        return Mistake{Mistake::Kind::over_budget,
                       fmt::format("it allocates {}, and the budget is {}",
                                   views::tally_caption(attempt, attempt.allocations()),
                                   views::budget_caption(budget))};
    }
    return std::nullopt;
}

/// Past the turn limit only a program's output is recorded, so nothing else can be vouched for.
std::optional<Mistake> unwatched(const Trial& trial, const trace::Trace& attempt) {
    const auto* program = attempt.as<trace::ProgramRun>();
    if (program == nullptr) return std::nullopt;
    if ((trial.forbids_mistakes || trial.budget.is_set()) && attempt.frames.back().running) {
        return Mistake{Mistake::Kind::unchecked,
                       fmt::format("it takes more than the {} that the exercise's `frames` allows",
                                   counted(attempt.frame_count, "turn"))};
    }
    if (!trial.forbids_mistakes || program->why_dangling_is_unchecked.empty()) return std::nullopt;
    return Mistake{Mistake::Kind::unchecked, "dangling references cannot be looked for, because " +
                                                 program->why_dangling_is_unchecked};
}

std::optional<Mistake> large_frame(std::int64_t most_bytes, const trace::Trace& attempt) {
    if (attempt.layouts.empty())
        return Mistake{Mistake::Kind::wrong_style,
                       "no coroutine has run, so there is no frame to measure"};
    trace::Layout largest = std::ranges::max(attempt.layouts, {}, &trace::Layout::size);
    if (std::cmp_less_equal(largest.size, most_bytes)) return std::nullopt;

    Mistake mistake{Mistake::Kind::large_frame,
                    fmt::format("the frame of {} takes {} B with {}, and it may take {} B",
                                largest.coroutine, grouped(static_cast<std::int64_t>(largest.size)),
                                attempt.built_with, grouped(most_bytes))};
    std::erase_if(largest.members, [](const auto& it) { return it.role == trace::Role::padding; });
    std::ranges::stable_sort(largest.members, std::greater{}, &trace::Layout::Member::size);
    for (const auto& member : largest.members | std::views::take(most_members_named))
        mistake.details.push_back(
            fmt::format("{} B: {} ({})", member.size, member.name, member.type));
    return mistake;
}

/// A C++ effect is not watched as a program is. The sanitizers stop it at most mistakes, and the
/// rest show as memory that is never freed.
std::optional<Mistake> misuse(const trace::Trace& attempt) {
    const std::vector<std::string> named = views::mistake_sentences({.traces = {attempt}});
    if (!named.empty())
        return Mistake{.kind = Mistake::Kind::misuse,
                       .what = named.front(),
                       .details = {named.begin() + 1, named.end()}};
    const auto* effect = attempt.as<trace::EffectRun>();
    if (effect == nullptr || effect->leaked.count == 0) return std::nullopt;
    return Mistake{Mistake::Kind::misuse,
                   "it never frees " + counted(effect->leaked.count, "allocation")};
}

} // namespace

std::optional<Mistake> style_mistake(WrittenAs wanted, const trace::Trace& attempt) {
    if (is_written_as(wanted, attempt)) return std::nullopt;
    return Mistake{Mistake::Kind::wrong_style, how_to_write(wanted, attempt)};
}

std::optional<Mistake> unmet_demand(const Trial& trial, const trace::Comparison& comparison) {
    const trace::Trace& attempt = comparison.traces.back();
    std::optional<Mistake> found;
    if (trial.forbids_mistakes) found = misuse(attempt);
    if (!found && trial.budget.is_set())
        found =
            attempt.is_program() ? program_over_budget(comparison) : effect_over_budget(comparison);
    if (!found && trial.most_frame_bytes) found = large_frame(*trial.most_frame_bytes, attempt);
    return found ? found : unwatched(trial, attempt);
}

} // namespace tracecmp::workshop
