#include "tools/trace/gaps.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::trace {
namespace {

using Gaps = std::vector<Gap>;
using enum Gap::Kind;

constexpr std::size_t most_named = 5;

struct Detail {
    Aspect aspect;
    std::string_view what;
};

/// Most effects never touch these, and older traces lack them. So one is missed only where an
/// operand changes it.
constexpr auto details = std::to_array<Detail>({
    {Aspect::time_scale, "the time scale"},
    {Aspect::parent, "the parent of an object"},
    {Aspect::made, "the list of objects that were made"},
});

std::ptrdiff_t recorders_of(Aspect aspect, const Comparison& comparison) {
    return std::ranges::count_if(comparison.traces,
                                 [&](const Trace& trace) { return !trace.unrecorded.has(aspect); });
}

/// The main aspects, and the log's phases, that pass `test` and are not ignored.
std::vector<std::string> words_where(const Criteria& criteria, auto test) {
    Aspects passed;
    for (std::uint8_t i = 0; i <= std::to_underlying(Aspect::lifetime); ++i) {
        if (const Aspect aspect{i}; !criteria.ignores(aspect) && test(aspect)) passed.add(aspect);
    }
    return words_for(passed);
}

void add_unrecorded_aspects(const Comparison& comparison, const Trace& trace, Gaps& gaps) {
    const std::vector<std::string> lacked = words_where(comparison.criteria, [&](Aspect aspect) {
        const Aspect needed = aspect == Aspect::log_phases ? Aspect::log : aspect;
        const auto has_it = [&](const Trace& other) {
            return !other.unrecorded.has(aspect) && !other.unrecorded.has(needed);
        };
        return trace.unrecorded.has(aspect) && std::ranges::any_of(comparison.traces, has_it);
    });
    if (!lacked.empty())
        gaps.push_back(
            {missing, fmt::format("{} does not record {}", trace.name, listed(lacked, "or"))});

    if (comparison.criteria.ignores(Aspect::objects)) return;
    for (const auto& [name, unrecorded] : trace.coverage.unrecorded_of) {
        const std::vector<std::string> parts =
            words_where(comparison.criteria, std::bind_front(&Aspects::has, unrecorded));
        if (parts.empty()) continue;
        gaps.push_back({missing, fmt::format("{} does not record the {} of {} in every frame",
                                             trace.name, listed(parts, "or"), name)});
    }
}

void add_unrecorded_details(const Comparison& comparison, const Trace& trace, Gaps& gaps) {
    for (const auto& [aspect, what] : details) {
        if (!trace.unrecorded.has(aspect) || comparison.criteria.ignores(aspect)) continue;
        const auto changer = std::ranges::find_if(comparison.traces, [&](const Trace& other) {
            return other.coverage.changed.has(aspect);
        });
        if (changer == comparison.traces.end()) continue;
        gaps.push_back({missing, fmt::format("{} does not record {}, which {} changes", trace.name,
                                             what, changer->name)});
    }
}

void add_missing_levels(const Comparison& comparison, const Trace& trace, Gaps& gaps) {
    if (trace.records_log_levels || trace.unrecorded.has(Aspect::log) ||
        comparison.criteria.ignores(Aspect::log_levels))
        return;
    const auto has_more = std::ranges::find_if(comparison.traces, [&](const Trace& other) {
        return other.coverage.warnings_and_errors > trace.coverage.warnings_and_errors;
    });
    if (has_more == comparison.traces.end()) return;
    gaps.push_back({missing, fmt::format("{} does not record the levels of its log lines, and {} "
                                         "logs a warning or an error",
                                         trace.name, has_more->name)});
}

/// A field that never changes is a setting, like those of --set, and is not missed.
void add_one_sided_fields(const Comparison& comparison, const Trace& trace, Gaps& gaps) {
    if (comparison.criteria.ignores(Aspect::fields)) return;
    const std::map<std::string, int>& known = trace.coverage.field_known_from;
    for (const Trace& other : comparison.traces) {
        std::vector<std::string> names;
        for (const auto& [name, frame] : other.coverage.field_changed_in) {
            if (!known.contains(name) || known.at(name) > frame) names.push_back(name);
        }
        if (names.empty()) continue;
        gaps.push_back(
            {missing, fmt::format("{} does not record the field{} {}, which {} changes", trace.name,
                                  names.size() > 1 ? "s" : "", listed(names), other.name)});
    }
}

void add_one_sided_state(const Comparison& comparison, const Trace& trace, Gaps& gaps) {
    // Once two runs have parted, each holds objects that the other lacks.
    if (comparison.criteria.ignores(Aspect::fields) || !comparison.equivalent()) return;
    for (const Trace& other : comparison.traces) {
        if (&other == &trace) continue;
        const StateCoverage& theirs = other.coverage.state;
        if (const auto missed = theirs.changes_missed_by(trace.coverage.state); !missed.empty()) {
            gaps.push_back(
                {missing, fmt::format("{} does not record what {} changes in {}", trace.name,
                                      other.name, first_few(missed, most_named))});
        }
        // A port's lambda is the translation of the script's, and has no code to hold against it.
        if (trace.style != Style::csharp) continue;
        if (const auto missed = theirs.lambdas_missed_by(trace.coverage.state); !missed.empty()) {
            gaps.push_back(
                {missing, fmt::format("{} has other code in {} than the lambda of {}", trace.name,
                                      first_few(missed, most_named), other.name)});
        }
    }
}

/// Two versions of a script may differ in just the code that did not run.
void add_unreached_edits(const Comparison& comparison, const Trace& trace, Gaps& gaps) {
    if (!comparison.equivalent() || comparison.criteria.ignores(Aspect::unreached) ||
        trace.style != Style::csharp || !trace.not_reached)
        return;
    for (const Trace& other : comparison.traces) {
        if (other.style != Style::csharp || other.source.text.empty()) continue;
        std::vector<std::string> lines;
        for (const Unreached& place : *trace.not_reached) {
            if (place.path == trace.source.path &&
                !other.source.text.contains(trace.source.line(place.line)))
                lines.push_back(std::to_string(place.line));
        }
        lines.erase(std::ranges::unique(lines).begin(), lines.end());
        if (lines.empty()) continue;
        gaps.push_back(
            {missing,
             fmt::format("{} differs from {} in code that never ran, at line{} {}", trace.name,
                         other.name, lines.size() > 1 ? "s" : "", first_few(lines, most_named))});
    }
}

void add_left_out(const Comparison& comparison, const Trace& trace, Gaps& gaps) {
    for (const auto& [text, aspect] : trace.left_out) {
        const bool is_ignored = aspect && comparison.criteria.ignores(*aspect);
        gaps.push_back({is_ignored ? accepted : missing, trace.says(text)});
    }
}

void add_cut_off(const Comparison& comparison, const Trace& trace, Gaps& gaps) {
    if (trace.is_over() || trace.frame_count == comparison.frame_count()) return;
    gaps.push_back(
        {missing, fmt::format("{} is cut off after {} {} of {}", trace.name, trace.frame_word(),
                              grouped(trace.frame_count), grouped(comparison.frame_count()))});
}

void add_frame_limit(const Comparison& comparison, Gaps& gaps) {
    const auto goes_on = std::ranges::find_if(comparison.traces, [&](const Trace& trace) {
        return trace.still_running && trace.frame_count == comparison.frame_count();
    });
    if (goes_on == comparison.traces.end()) return;
    Gap::Kind kind = missing;
    if (goes_on->frame_count >= comparison.scenario.frame_limit)
        kind = comparison.criteria.chose_frame_limit ? accepted : frame_limit;
    gaps.push_back(
        {kind, fmt::format("{} is still running after {} {}, the last that was recorded",
                           goes_on->name, goes_on->frame_word(), grouped(goes_on->frame_count))});
}

void add_accepted(const Comparison& comparison, Gaps& gaps) {
    const std::vector<std::string> nobodys = words_where(
        comparison.criteria, [&](Aspect aspect) { return recorders_of(aspect, comparison) == 0; });
    if (!nobodys.empty()) gaps.push_back({accepted, "no operand records " + listed(nobodys, "or")});

    const std::vector<std::string> ignored = words_for(comparison.criteria.ignored);
    if (!ignored.empty()) gaps.push_back({accepted, "--ignore leaves out " + listed(ignored)});
}

Gaps gaps_of_programs(const Comparison& comparison) {
    Gaps gaps;
    for (const Trace& trace : comparison.traces) {
        if (!trace.is_over()) {
            // An endless program has no end to compare. --frames is how the user accepts that.
            const bool is_accepted =
                comparison.criteria.chose_frame_limit && trace.left_out.empty();
            gaps.push_back({is_accepted ? accepted : missing,
                            fmt::format("what {} would print after it was cut off, and its exit "
                                        "status",
                                        trace.name)});
        } else if (!std::get<ProgramRun>(trace.kind).exit_status) {
            gaps.push_back({missing, trace.name + " does not record its exit status"});
        }
        add_left_out(comparison, trace, gaps);
    }
    return gaps;
}

Gaps gaps_in(const Comparison& comparison) {
    if (comparison.traces.size() == 1) {
        // A budget is something to hold it against.
        Gaps gaps{{comparison.budget.is_set() ? accepted : missing,
                   comparison.traces.front().name + " has nothing to be compared against"}};
        if (comparison.budget.is_set()) add_frame_limit(comparison, gaps);
        return gaps;
    }
    if (comparison.is_of_programs()) return gaps_of_programs(comparison);
    Gaps gaps;
    for (const Trace& trace : comparison.traces) {
        add_cut_off(comparison, trace, gaps);
        if (trace.frame_count == 0) continue;
        add_unrecorded_aspects(comparison, trace, gaps);
        add_unrecorded_details(comparison, trace, gaps);
        add_missing_levels(comparison, trace, gaps);
        add_one_sided_fields(comparison, trace, gaps);
        add_one_sided_state(comparison, trace, gaps);
        add_unreached_edits(comparison, trace, gaps);
        add_left_out(comparison, trace, gaps);
    }
    add_frame_limit(comparison, gaps);
    add_accepted(comparison, gaps);
    return gaps;
}

} // namespace

std::vector<std::string> not_compared(const Comparison& comparison, std::optional<Gap::Kind> kind) {
    const auto is_wanted = [&](const Gap& gap) { return !kind || gap.kind == kind; };
    return mapped(gaps_in(comparison) | std::views::filter(is_wanted), &Gap::text);
}

bool misses_unreached(const Comparison& comparison) {
    return !comparison.criteria.ignores(Aspect::unreached) && !comparison.not_reached().empty();
}

bool fails_strictness(const Comparison& comparison) {
    if (!comparison.criteria.strict) return false;
    // A divergence is a result, whatever else there was to reach.
    return (comparison.equivalent() && misses_unreached(comparison)) ||
           std::ranges::any_of(gaps_in(comparison),
                               [](const Gap& gap) { return gap.kind != accepted; });
}

std::vector<Aspect> shared_aspects(const Comparison& comparison) {
    std::vector<Aspect> aspects = compared_without(comparison.criteria.ignored);
    std::erase_if(aspects, [&](Aspect aspect) { return recorders_of(aspect, comparison) < 2; });
    return aspects;
}

const Trace* incomparable_trace(const Comparison& comparison) {
    const std::vector<Aspect> shared = comparison.traces.size() > 1
                                           ? shared_aspects(comparison)
                                           : compared_without(comparison.criteria.ignored);
    const auto found = std::ranges::find_if(comparison.traces, [&](const Trace& trace) {
        return std::ranges::all_of(shared,
                                   [&](Aspect aspect) { return trace.unrecorded.has(aspect); });
    });
    return found != comparison.traces.end() ? &*found : nullptr;
}

} // namespace tracecmp::trace
