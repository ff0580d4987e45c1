// The bars of one row of the timeline: the stays of its coroutines, in pixels.
#pragma once

#include <string>
#include <vector>

#include "tools/views/pictures/canvas.hpp"
#include "tools/views/pictures/stays.hpp"

namespace tracecmp::views::pictures {

/// In pixels. Stays that are shorter, or closer together, are joined.
inline constexpr double least_bar = 5;

struct Bar {
    double left = 0;
    double right = 0;
    /// "#3", or "×2" for two at once. Empty if several stays were joined.
    std::string label;
};

/// A new bar begins wherever a coroutine comes to the track or leaves it.
std::vector<Bar> bars_of(const Track& track, Box plot);

} // namespace tracecmp::views::pictures
