// Finds the loops in a run's events, so that a view can leave out the laps that only repeat.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/trace/event.hpp"

namespace tracecmp::views {

/// The events from `begin` up to `end`, which can be left out.
struct Fold {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// 0 if they are no loop, and are left out only because the run is very long.
    std::size_t laps = 0;
};

/// In order, and none overlaps another. Of a loop of six laps or more, the first two and the last
/// stay. Two laps are alike if they make the same calls at the same lines, whatever their values.
/// It takes time in proportion to the number of events.
std::vector<Fold> folds_in(const std::vector<const trace::Event*>& events);

} // namespace tracecmp::views
