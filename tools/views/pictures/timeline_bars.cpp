#include "tools/views/pictures/timeline_bars.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "tools/support/numbers.hpp"

namespace tracecmp::views::pictures {

std::vector<Bar> bars_of(const Track& track, Box plot) {
    struct Change {
        int count = 0;
        /// While there is one coroutine on the track, the sum of the ids is its id.
        std::int64_t ids = 0;
    };
    std::map<double, Change> changes;
    for (const Stay& stay : track.stays) {
        const double left = std::round(plot.left + stay.begin * plot.width());
        const double right = std::round(plot.left + stay.end * plot.width());
        for (const auto& [x, sign] : {std::pair{left, 1}, {std::max(right, left + 1), -1}}) {
            changes[x].count += sign;
            changes[x].ids += std::int64_t{sign} * stay.id;
        }
    }

    std::vector<Bar> bars;
    Change now;
    double since = 0;
    bool was_thin = false;
    for (const auto& [x, change] : changes) {
        if (now.count > 0) {
            const bool is_thin = x - since < least_bar;
            if (was_thin && is_thin && since - bars.back().right < least_bar) {
                bars.back() = {bars.back().left, x};
            } else {
                bars.push_back(
                    {since, x,
                     now.count == 1 ? fmt::format("#{}", now.ids) : "×" + grouped(now.count)});
                if (is_thin) bars.back().label.clear();
            }
            was_thin = is_thin;
        }
        now = {now.count + change.count, now.ids + change.ids};
        since = x;
    }
    return bars;
}

} // namespace tracecmp::views::pictures
