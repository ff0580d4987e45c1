// Unless the user has set a frame limit, a run goes on while a coroutine is in a timed wait at a
// point that none has come back from. Otherwise a long first wait would hide all the code behind
// it. The host's FirstWaits.cs has the same rule for C#.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "tools/trace/frame.hpp"

namespace tracecmp::record {

class FirstWaits {
public:
    void add(const trace::Frame& frame);

    /// A wait for game time does not count while that stands still.
    [[nodiscard]] bool is_any_under_way() const;

private:
    /// A coroutine's name, and the line.
    using Point = std::pair<std::string, int>;
    /// A coroutine's point, with those of the coroutines that wait for it. So a helper's wait is a
    /// new one for each place that calls the helper. They are a set, or a recursion would come to
    /// new places for ever.
    using Place = std::set<Point>;

    [[nodiscard]] Place place_of(int id) const;
    void forget(int id);

    // All three are by the id of a coroutine.
    std::map<int, Point> points_;
    std::map<int, int> awaited_by_;
    /// Those in a timed wait, and whether that is for real time.
    std::map<int, bool> waits_;

    std::set<Place> come_back_from_;
    bool game_time_passes_ = true;
};

} // namespace tracecmp::record
