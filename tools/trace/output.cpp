#include "tools/trace/output.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tracecmp::trace {
namespace {

struct Side {
    const Trace& trace;
    const std::vector<OutputLine>& lines;

    [[nodiscard]] bool knows_line(std::size_t index) const {
        return index < lines.size() || trace.is_over();
    }
    [[nodiscard]] Value line(std::size_t index) const {
        return index < lines.size() ? Value{lines[index].text} : Value{};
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
    const std::optional<int> wanted = expected.trace.exit_status;
    const std::optional<int> found = actual.trace.exit_status;
    if (!wanted || !found || wanted == found) return {};
    return Divergence{{"exit status", std::int64_t{*wanted}, std::int64_t{*found}},
                      actual.trace.frame_count};
}

} // namespace

void compare_outputs(const std::vector<std::vector<OutputLine>>& outputs, Comparison& comparison) {
    const auto side = [&](std::size_t i) { return Side{comparison.traces[i], outputs[i]}; };
    comparison.lines_compared = std::ssize(outputs.front());
    for (std::size_t later = 1; later < outputs.size(); ++later) {
        comparison.lines_compared = std::min(comparison.lines_compared, std::ssize(outputs[later]));
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            if (std::ranges::contains(comparison.divergences, earlier, &Divergence::variant))
                continue;
            std::optional<Divergence> found = first_difference(side(earlier), side(later));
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
