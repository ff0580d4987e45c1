// How the time of the compiler's passes grows with the size of a method.
#pragma once

#include "tools/bench/targets.hpp"

namespace tracecmp::bench {

struct PassTimes {
    struct Sample {
        int yields = 0;
        /// The median of several runs. Roslyn's part is not timed.
        double seconds = 0.0;
    };

    Sample small;
    Sample large;

    /// Ten times the yields should take about ten times as long.
    [[nodiscard]] Target target() const;
};

PassTimes time_passes();

} // namespace tracecmp::bench
