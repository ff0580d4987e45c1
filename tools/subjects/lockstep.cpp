#include "tools/subjects/lockstep.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tools/source/reach.hpp"
#include "tools/source/suspension_points.hpp"
#include "tools/support/numbers.hpp"

namespace tracecmp::subjects {
namespace {

/// An ordinary frame has at most `ordinary_records` steps, allocations and log lines. Those beyond
/// that may add up to `most_surplus_records` in a run, which takes some hundred megabytes to keep.
constexpr std::int64_t ordinary_records = 16;
constexpr std::int64_t most_surplus_records = 1'000'000;

void number_points(trace::Frame& frame, const std::vector<trace::SuspensionPoint>& points) {
    for (trace::Step& step : frame.steps) {
        const auto point = std::ranges::find(points, step.line, &trace::SuspensionPoint::line);
        if (point != points.end()) step.point = 1 + static_cast<int>(point - points.begin());
    }
}

/// An effect or a script, on its way through the comparison.
class Lane {
public:
    Lane(const Subject& subject, const trace::Scenario& scenario)
        : scenario_{&scenario}, run_{subject.stepped()(scenario)},
          points_{source::find_suspension_points(subject.source, subject.style)},
          origin_{subject.origin} {
        static_cast<trace::Identity&>(trace_) = static_cast<const trace::Identity&>(subject);
    }

    /// This lane's current frame; empty once its run is over.
    std::optional<trace::Frame> frame;
    trace::Observation observed;
    bool diverged = false;

    void advance() {
        if (!over_) frame = run_->next_frame();
        over_ = !frame;
        if (frame && !trace_.records_log_levels) frame->unrecorded.add(trace::Aspect::log_levels);
        observed.advance(frame ? &*frame : nullptr);
        if (!frame) return;
        for (const trace::Step& step : frame->steps) {
            seen_.add(step);
            if (step.line != 0) last_line_ = step.line;
        }
        number_points(*frame, points_);
        trace_.count(*frame);
        trace_.coverage.add(*frame, *scenario_);
    }

    void keep_frame() {
        if (!frame) return;
        const trace::Frame& kept = trace_.frames.emplace_back(*std::exchange(frame, std::nullopt));
        const auto records =
            std::ssize(kept.steps) + std::ssize(kept.allocations) + std::ssize(kept.log);
        surplus_records_ += std::max<std::int64_t>(records - ordinary_records, 0);
        ran_away_ =
            origin_ == Origin::user && surplus_records_ > most_surplus_records && kept.running;
        over_ = ran_away_;
    }

    [[nodiscard]] trace::Place place() const {
        return {trace_.source.path, last_line_, std::string{trace_.source.line(last_line_)}};
    }

    trace::Trace finish() {
        static_cast<trace::Ending&>(trace_) = run_->finish();
        if (!trace_.not_reached) trace_.not_reached = seen_.missing_from(trace_);
        if (ran_away_) {
            trace_.outcome = trace::Outcome::crashed;
            trace_.cause =
                fmt::format("runaway coroutines: more than {} steps, allocations and log "
                            "lines to keep; --summary keeps only the totals",
                            grouped(most_surplus_records));
        }
        return std::move(trace_);
    }

private:
    const trace::Scenario* scenario_;
    std::unique_ptr<process::Run> run_;
    std::vector<trace::SuspensionPoint> points_;
    source::SuspensionsInSteps seen_;
    Origin origin_;
    trace::Trace trace_;
    std::int64_t surplus_records_ = 0;
    bool ran_away_ = false;
    int last_line_ = 0;
    bool over_ = false;
};

/// A lane that has diverged takes no more part, or the others would all differ from it.
void find_divergences(std::vector<Lane>& lanes, int frame, const trace::Criteria& criteria,
                      std::vector<trace::Divergence>& divergences) {
    for (std::size_t later = 1; later < lanes.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later && !lanes[later].diverged; ++earlier) {
            if (lanes[earlier].diverged) continue;
            const std::vector<trace::Difference> found =
                differences(lanes[earlier].observed, lanes[later].observed, criteria);
            if (found.empty()) continue;
            lanes[later].diverged = true;
            divergences.push_back({found.front(), frame, later, earlier, lanes[earlier].place(),
                                   lanes[later].place()});
        }
    }
}

void compare_in_lockstep(const std::vector<Subject>& subjects, Keep keep,
                         trace::Comparison& comparison) {
    std::vector<Lane> lanes;
    lanes.reserve(subjects.size());
    for (const Subject& subject : subjects) lanes.emplace_back(subject, comparison.scenario);

    for (int frame = 1;; ++frame) {
        for (Lane& lane : lanes) lane.advance();
        if (std::ranges::none_of(lanes, [](const Lane& lane) { return lane.frame.has_value(); }))
            break;
        find_divergences(lanes, frame, comparison.criteria, comparison.divergences);
        if (keep == Keep::every_frame) std::ranges::for_each(lanes, &Lane::keep_frame);
    }
    for (Lane& lane : lanes) comparison.traces.push_back(lane.finish());
}

void compare_programs(const std::vector<Subject>& programs, Keep keep,
                      trace::Comparison& comparison) {
    comparison.scenario.finishes_programs = programs.size() > 1;
    for (const Subject& program : programs) {
        trace::Trace& trace = comparison.traces.emplace_back(
            std::get<Subject::Whole>(program.start)(comparison.scenario));
        static_cast<trace::Identity&>(trace) = static_cast<const trace::Identity&>(program);
        const auto points = source::find_suspension_points(program.source, program.style);
        for (trace::Frame& frame : trace.frames) {
            number_points(frame, points);
            trace.count(frame);
        }
    }
    compare_outputs(comparison);
    if (keep == Keep::every_frame) return;
    for (trace::Trace& trace : comparison.traces) trace.frames.clear();
}

} // namespace

trace::Comparison compare(const std::vector<Subject>& subjects, const trace::Scenario& scenario,
                          Keep keep, const trace::Criteria& criteria) {
    trace::Comparison comparison{.scenario = scenario, .criteria = criteria};
    if (std::holds_alternative<Subject::Whole>(subjects.front().start))
        compare_programs(subjects, keep, comparison);
    else
        compare_in_lockstep(subjects, keep, comparison);
    return comparison;
}

} // namespace tracecmp::subjects
