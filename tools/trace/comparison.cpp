#include "tools/trace/comparison.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "tools/support/mapped.hpp"

namespace tracecmp::trace {
namespace {

struct OutputLine {
    std::string_view text;
    /// In which it was completed.
    int frame = 0;
};

struct Side {
    explicit Side(const Trace& of) : trace{of}, program{std::get<ProgramRun>(of.kind)} {
        for (const Frame& frame : trace.frames) {
            for (const LogEntry& line : frame.log) lines.push_back({line.text, frame.number});
        }
        for (const std::string& line : program.later_output)
            lines.push_back({line, trace.frame_count});
    }

    const Trace& trace;
    const ProgramRun& program;
    std::vector<OutputLine> lines;

    [[nodiscard]] bool knows_line(std::size_t index) const {
        return index < lines.size() || trace.is_over();
    }
    [[nodiscard]] Value line(std::size_t index) const {
        return index < lines.size() ? Value{std::string{lines[index].text}} : Value{};
    }
    [[nodiscard]] int frame_of_line(std::size_t index) const {
        return index < lines.size() ? lines[index].frame : trace.frame_count;
    }
};

std::optional<Divergence> first_difference(const Side& expected, const Side& actual) {
    const auto same = std::ranges::mismatch(expected.lines, actual.lines, {}, &OutputLine::text,
                                            &OutputLine::text);
    const auto index = static_cast<std::size_t>(same.in1 - expected.lines.begin());
    if (!expected.knows_line(index) || !actual.knows_line(index)) return {};

    if (index < std::max(expected.lines.size(), actual.lines.size())) {
        return Divergence{{Aspect::log, fmt::format("printed line {}", index + 1),
                           expected.line(index), actual.line(index)},
                          actual.frame_of_line(index)};
    }
    const std::optional<int> wanted = expected.program.exit_status;
    const std::optional<int> found = actual.program.exit_status;
    if (!wanted || !found || wanted == found) return {};
    return Divergence{
        {Aspect::lifetime, "exit status", std::int64_t{*wanted}, std::int64_t{*found}},
        actual.trace.frame_count};
}

} // namespace

bool Comparison::failed() const {
    return std::ranges::any_of(traces, &Trace::failed) || has_compared_nothing();
}

bool Comparison::has_compared_nothing() const {
    return traces.size() > 1 && equivalent() && output && output->lines == 0 &&
           output->without_exit_status;
}

std::vector<Unreached> Comparison::not_reached(bool with_statements) const {
    std::vector<Unreached> all;
    std::set<std::pair<std::string, int>> lines;
    for (const Trace& trace : traces) {
        if (trace.failed() || !trace.not_reached) continue;
        for (const Unreached& place : *trace.not_reached) {
            if ((!place.is_statement || with_statements) &&
                lines.emplace(place.path, place.line).second)
                all.push_back(place);
        }
    }
    return all;
}

std::vector<std::string> Comparison::names_with(Budget::Standing standing) const {
    const auto is_wanted = [&](const Trace& it) { return budget.standing_of(it) == standing; };
    return mapped(traces | std::views::filter(is_wanted), &Trace::name);
}

int Comparison::frame_count() const {
    return std::ranges::max(traces | std::views::transform(&Trace::frame_count));
}

int Comparison::frames_compared() const {
    int count = frame_count();
    for (const Trace& trace : traces) {
        if (!trace.is_over()) count = std::min(count, trace.frame_count);
    }
    return count;
}

Aspects Comparison::left_out() const {
    Aspects all = criteria.ignored;
    for (const Trace& trace : traces) all = all | trace.unrecorded;
    return all;
}

bool Comparison::is_loosened() const {
    if (is_of_programs()) return false;
    return criteria.tolerance || criteria.ignored != Aspects{} ||
           left_out().has(Aspect::log_phases) ||
           compared_without(left_out()) != compared_without({}) ||
           (succeeded() && frames_compared() < frame_count());
}

void compare_outputs(Comparison& comparison) {
    const std::vector<Side> sides(comparison.traces.begin(), comparison.traces.end());
    ComparedOutput& output = comparison.output.emplace(std::ssize(sides.front().lines));
    for (std::size_t later = 0; later < sides.size(); ++later) {
        output.lines = std::min(output.lines, std::ssize(sides[later].lines));
        if (!output.without_exit_status && !sides[later].program.exit_status)
            output.without_exit_status = later;
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            if (std::ranges::contains(comparison.divergences, earlier, &Divergence::variant))
                continue;
            std::optional<Divergence> found = first_difference(sides[earlier], sides[later]);
            if (!found) continue;
            found->variant = later;
            found->against = earlier;
            found->expected_at.path = comparison.traces[earlier].source.path;
            found->actual_at.path = comparison.traces[later].source.path;
            comparison.divergences.push_back(std::move(*found));
            break;
        }
    }
}

Budget::Standing Budget::standing_of(const Trace& trace) const {
    if (!is_set()) return Standing::within;
    if (trace.unrecorded.has(Aspect::allocations)) return Standing::unknown;

    // On .NET an entry is all the objects of a step, so its count is only a lower bound. A call
    // that allocates in Unity makes at least one object, and at least one byte.
    const std::int64_t calls = count_of(trace.allocating_calls());
    const Tally least = trace.while_running.total() + Tally{calls, calls};
    if ((allocations && least.count > *allocations) || (bytes && least.bytes > *bytes))
        return Standing::over;
    return doubt_about(trace).empty() ? Standing::within : Standing::unknown;
}

std::string Budget::doubt_about(const Trace& trace) const {
    if (trace.failed()) return "did not run to its end";
    if (trace.unrecorded.has(Aspect::allocations)) return "does not record allocations";
    if (const auto* script = trace.as<ScriptRun>();
        script != nullptr && !script->unmeasured.empty())
        return "may allocate more than the run shows: " + script->unmeasured;
    if (trace.outcome == Outcome::threw) return "was not run in full: its coroutine threw";
    if (trace.frame_count < 2 && trace.still_running) return "was not run past its first frame";
    if (allocations && !trace.counts_allocations() && trace.while_running.total().bytes > 0)
        return "ran on .NET, which counts bytes and not objects; use --max-bytes or --runtime "
               "unity";
    if (!trace.allocating_calls().empty())
        return "makes calls that allocate in Unity, by an amount that is not known";
    return {};
}

} // namespace tracecmp::trace
