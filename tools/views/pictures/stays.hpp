// Where a run's coroutines were over time, for the picture of the timeline.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/trace/comparison.hpp"

namespace tracecmp::views::pictures {

/// Places a moment of a comparison between 0, its start, and 1, its end. An effect's frames are all
/// as long. A program may do everything in one turn, so a turn is as long as it has steps.
class TimeAxis {
public:
    /// Some trace must have a frame.
    explicit TimeAxis(const trace::Comparison& comparison);

    [[nodiscard]] int frame_count() const { return static_cast<int>(starts_.size()) - 1; }
    /// `share` of the way through the frame of that number.
    [[nodiscard]] double at(int frame, double share = 0) const;
    /// The steps of a frame are spread over it in their order. A trace does not say when in its
    /// frame a coroutine was stopped, so the stops count as further steps.
    [[nodiscard]] double at_step(const trace::Frame& frame, std::size_t step) const;

private:
    /// Of each frame, and then the end of the last.
    std::vector<double> starts_{0};
};

/// The time from one step of a coroutine to its next. An ending takes no time.
struct Stay {
    double begin = 0;
    double end = 0;
    int id = 0;
};

/// A place in a coroutine's code, or a way for it to end. They are drawn in this order.
struct TrackPlace {
    bool is_ending = false;
    /// 0 if it is no suspension point of the source. It may then have a line.
    int point = 0;
    int line = 0;
    /// "[2] yield return null;", "runs" or "done".
    std::string words;

    auto operator<=>(const TrackPlace&) const = default;
};

/// A row of the timeline: the stays at one place, of all the coroutines that have this name.
struct Track {
    std::string coroutine;
    TrackPlace place;
    std::vector<Stay> stays;
};

/// By coroutine, in the order in which those first ran. A point is quoted from `quoted`, if that
/// has as many of them as the trace's own source.
std::vector<Track> tracks_of(const trace::Trace& trace, const trace::Identity& quoted,
                             const TimeAxis& axis);

} // namespace tracecmp::views::pictures
