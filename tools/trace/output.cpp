#include "tools/trace/output.hpp"

#include <algorithm>

#include <fmt/format.h>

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
        return Divergence{
            {fmt::format("printed line {}", index + 1), expected.line(index), actual.line(index)},
            actual.frame_of_line(index)};
    }
    const std::optional<int> wanted = expected.program.exit_status;
    const std::optional<int> found = actual.program.exit_status;
    if (!wanted || !found || wanted == found) return {};
    return Divergence{{"exit status", std::int64_t{*wanted}, std::int64_t{*found}},
                      actual.trace.frame_count};
}

} // namespace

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

} // namespace tracecmp::trace
