// A scene and a log are recorded once a frame, so a trace does not say which step made them differ.
// Each side of a divergence therefore gets every step of that frame.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/source/control_flow.hpp"
#include "tools/source/suspension_points.hpp"
#include "tools/trace/json_shapes.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/html/report.hpp"

namespace tracecmp::views {
namespace {

using trace::Json;

/// The lines whose only await was seen to wait for the engine's clock. Such a wait is never ready.
std::set<int> sure_awaits_of(const trace::Trace& run) {
    std::set<int> lines;
    for (const trace::Frame& frame : run.frames) {
        for (const trace::Step& step : frame.steps) {
            if (step.line != 0 && step.wait <= trace::WaitKind::end_of_frame)
                lines.insert(step.line);
        }
    }
    const std::vector points = source::find_suspension_points(run.source, run.style);
    std::erase_if(lines, [&](int line) {
        return std::ranges::count(points, line, &trace::SuspensionPoint::line) != 1;
    });
    return lines;
}

/// `before` is the same coroutine's step before, or null.
source::StepEnds ends_of(const trace::Step* before, const trace::Step& step) {
    using enum source::StepEnds::Stop;
    source::StepEnds ends{.coroutine = step.coroutine, .stop = unknown};
    if (before != nullptr) {
        ends.from = before->line;
        ends.state = before->state.value_or(0);
    }
    if (step.result == trace::StepResult::finished) ends.stop = returned;
    if (step.result == trace::StepResult::suspended && step.line != 0) {
        ends.stop = suspended;
        ends.to = step.line;
    }
    return ends;
}

std::string at_line(int line) { return line != 0 ? fmt::format(" at line {}", line) : ""; }

/// "resumed at line 12, and suspended at line 17"
std::string ends_text(const trace::Step* before, const trace::Step& step) {
    const std::string start = before != nullptr ? "resumed" + at_line(before->line) : "started";
    switch (step.result) {
    case trace::StepResult::suspended: return start + ", and suspended" + at_line(step.line);
    case trace::StepResult::finished: return start + ", and finished";
    case trace::StepResult::threw: return start + ", and threw";
    case trace::StepResult::stopped: break;
    }
    return start + ", and was stopped";
}

std::string coroutine_label(const trace::Step& step) {
    return fmt::format("{} #{}", step.coroutine.empty() ? "coroutine" : step.coroutine, step.id);
}

/// What the coroutines did in one frame. Steps that took the same way are given once.
Json passages_data(const trace::Trace& run, const trace::Frame& frame) {
    constexpr std::size_t most_ways = 12;
    std::map<int, const trace::Step*> latest;
    for (const trace::Frame& earlier : run.frames | std::views::take(frame.number - 1)) {
        for (const trace::Step& step : earlier.steps) latest[step.id] = &step;
    }

    Json passages = Json::array();
    const std::set<int> sure_awaits = sure_awaits_of(run);
    std::vector<source::StepEnds> ways;
    int left_out = 0;
    for (const auto& [index, step] : std::views::enumerate(frame.steps)) {
        const trace::Step* before = std::exchange(latest[step.id], &step);
        const source::StepEnds ends = ends_of(before, step);
        if (ways.size() == most_ways || std::ranges::contains(ways, ends)) {
            ++left_out;
            continue;
        }
        ways.push_back(ends);
        const bool has_start = before == nullptr || before->line != 0;
        passages.push_back({{"who", coroutine_label(step)},
                            {"what", ends_text(before, step)},
                            {"step", index + 1},
                            {"line", ends.to != 0 ? ends.to : ends.from},
                            {"lines", has_start ? source::lines_between(run, ends, sure_awaits)
                                                : std::vector<int>{}}});
    }
    for (const int id : frame.stopped | std::views::take(most_ways)) {
        const trace::Step* last = latest[id];
        if (last == nullptr || last->result != trace::StepResult::suspended) continue;
        passages.push_back({{"who", coroutine_label(*last)},
                            {"what", "was stopped" + at_line(last->line)},
                            {"line", last->line},
                            {"lines", Json::array()}});
    }
    return {{"passages", passages}, {"moreSteps", left_out}};
}

struct PrintedLine {
    std::string_view text;
    int turn = 0;
    /// How many lines that turn had printed before it.
    std::ptrdiff_t index = 0;
};

std::vector<PrintedLine> printed_lines(const trace::Trace& program) {
    std::vector<PrintedLine> lines;
    for (const trace::Frame& turn : program.frames) {
        for (const auto& [index, entry] : std::views::enumerate(turn.log))
            lines.push_back({entry.text, turn.number, index});
    }
    return lines;
}

/// Where a program printed its first line that the other did not print. Null if it has no such
/// line.
Json first_other_line(const trace::Trace& program, const trace::Trace& other) {
    const std::vector<PrintedLine> own = printed_lines(program);
    const std::vector<PrintedLine> others = printed_lines(other);
    const auto line =
        std::ranges::mismatch(own, others, {}, &PrintedLine::text, &PrintedLine::text).in1;
    if (line == own.end()) return nullptr;
    return {{"frame", line->turn}, {"index", line->index}, {"text", line->text}};
}

Json side_data(const trace::Trace& run, const trace::Trace& other, int frame_number,
               const trace::Value& value, const trace::Place& place) {
    Json side{{"passages", Json::array()}, {"moreSteps", 0}};
    if (run.is_program()) {
        side["printed"] = first_other_line(run, other);
    } else if (const trace::Frame* frame = run.frame(frame_number)) {
        side = passages_data(run, *frame);
    }
    side["value"] = side_caption(value);
    // A passage says more than the place, unless the catalog has named a culprit in another file.
    const bool is_needed = side["passages"].empty() || place.path != run.source.path;
    const std::string file = place.path.substr(place.path.rfind('/') + 1);
    side["place"] = is_needed && place.line != 0 ? fmt::format("{}:{}", file, place.line) : "";
    return side;
}

} // namespace

Json divergences_data(const trace::Comparison& comparison) {
    return trace::list_of(comparison.divergences, [&](const trace::Divergence& it) {
        const trace::Trace& expected = comparison.traces[it.against];
        const trace::Trace& actual = comparison.traces[it.variant];
        return Json{
            {"frame", it.frame},
            {"variant", it.variant},
            {"against", it.against},
            {"field", it.field},
            {"expected", side_data(expected, actual, it.frame, it.expected, it.expected_at)},
            {"actual", side_data(actual, expected, it.frame, it.actual, it.actual_at)},
            {"explanation", it.explanation}};
    });
}

} // namespace tracecmp::views
