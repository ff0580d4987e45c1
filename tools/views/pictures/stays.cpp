#include "tools/views/pictures/stays.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "tools/source/suspension_points.hpp"
#include "tools/support/text.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/story.hpp"

namespace tracecmp::views::pictures {
namespace {

/// The code at each suspension point.
std::vector<std::string> code_at_points(const trace::Identity& identity) {
    return mapped(source::find_suspension_points(identity.source, identity.style),
                  [&](const trace::SuspensionPoint& point) {
                      return std::string{identity.source.line(point.line)};
                  });
}

class StayFinder {
public:
    explicit StayFinder(std::vector<std::string> code) : code_{std::move(code)} {}

    void step(const trace::Step& step, double now) {
        if (step.is_in_library() || has_ended_.contains(step.id)) return;
        Track& track = track_for(step.coroutine, place_of(step));
        // A program has a step for each event, and most of those leave a coroutine where it is.
        const auto open = open_.find(step.id);
        if (!step.call.empty() && open != open_.end() && open->second.track == &track) return;
        move(step.id, track, now);
    }

    void stop(int id, double now) {
        if (const auto open = open_.find(id); open != open_.end())
            move(id,
                 track_for(open->second.track->coroutine, {.is_ending = true, .words = "stopped"}),
                 now);
    }

    std::vector<Track> finish(double now) {
        for (const auto& [id, open] : open_) open.track->stays.push_back({open.since, now, id});
        return mapped(tracks_, [](auto& entry) { return std::move(entry.second); });
    }

private:
    struct OpenStay {
        Track* track = nullptr;
        double since = 0;
    };

    [[nodiscard]] TrackPlace place_of(const trace::Step& step) const {
        if (step.result != trace::StepResult::suspended)
            return {.is_ending = true, .words = step_caption(step)};
        if (step.wait == trace::WaitKind::running) return {.words = "runs"};
        if (step.point > 0) {
            const bool is_known = step.point <= std::ssize(code_);
            return {.point = step.point,
                    .words = fmt::format("[{}] {}", step.point,
                                         is_known ? code_.begin()[step.point - 1] : "")};
        }
        // Only a program's step has words for its wait that are the same for every call.
        const bool has_words = !step.call.empty() && step.awaited == 0;
        std::string words = has_words ? step.yielded : "waits";
        if (step.line != 0) words += " at line " + line_text(step.line, step.file);
        return {.line = step.line, .words = words};
    }

    Track& track_for(const std::string& coroutine, const TrackPlace& place) {
        const std::size_t rank = ranks_.try_emplace(coroutine, ranks_.size()).first->second;
        const auto [entry, is_new] = tracks_.try_emplace({rank, place});
        if (is_new) entry->second = {coroutine, place};
        return entry->second;
    }

    void move(int id, Track& track, double now) {
        if (const auto left = open_.extract(id))
            left.mapped().track->stays.push_back({left.mapped().since, now, id});
        if (track.place.is_ending) {
            track.stays.push_back({now, now, id});
            has_ended_.insert(id);
        } else {
            open_[id] = {&track, now};
        }
    }

    std::vector<std::string> code_;
    std::map<std::string, std::size_t> ranks_;
    /// In the order in which they are drawn.
    std::map<std::pair<std::size_t, TrackPlace>, Track> tracks_;
    std::map<int, OpenStay> open_;
    /// A program's coroutine has further events after its end, as when it is destroyed.
    std::set<int> has_ended_;
};

} // namespace

TimeAxis::TimeAxis(const trace::Comparison& comparison) {
    for (int number = 1;; ++number) {
        std::size_t length = 0;
        for (const trace::Trace& trace : comparison.traces) {
            if (const trace::Frame* frame = trace.frame(number))
                length = std::max({length, 1UZ, trace.is_program() ? frame->steps.size() : 0});
        }
        if (length == 0) break;
        starts_.push_back(starts_.back() + static_cast<double>(length));
    }
}

double TimeAxis::at(int frame, double share) const {
    const auto index = static_cast<std::size_t>(std::clamp(frame, 1, frame_count()));
    return std::lerp(starts_[index - 1], starts_[index], share) / starts_.back();
}

double TimeAxis::at_step(const trace::Frame& frame, std::size_t step) const {
    const std::size_t steps = std::max(frame.steps.size() + frame.stopped.size(), step + 1);
    return at(frame.number, static_cast<double>(step) / static_cast<double>(steps));
}

std::vector<Track> tracks_of(const trace::Trace& trace, const trace::Identity& quoted,
                             const TimeAxis& axis) {
    const std::vector<std::string> own = code_at_points(trace);
    const std::vector<std::string> other = code_at_points(quoted);
    StayFinder finder{other.size() == own.size() ? other : own};
    for (const trace::Frame& frame : trace.frames) {
        std::size_t index = 0;
        for (const trace::Step& step : frame.steps) finder.step(step, axis.at_step(frame, index++));
        for (const int id : frame.stopped) finder.stop(id, axis.at_step(frame, index++));
    }
    return finder.finish(axis.at(static_cast<int>(trace.frames.size()), 1));
}

} // namespace tracecmp::views::pictures
