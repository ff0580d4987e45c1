#include "tools/record/first_waits.hpp"

#include <algorithm>

namespace tracecmp::record {

void FirstWaits::add(const trace::Frame& frame) {
    for (const trace::Step& step : frame.steps) {
        if (waits_.erase(step.id) > 0) come_back_from_.insert(place_of(step.id));
        if (step.result != engine::StepResult::suspended) {
            forget(step.id);
            continue;
        }
        points_[step.id] = {step.coroutine, step.line};
        if (step.awaited != 0) awaited_by_[step.awaited] = step.id;
        if (step.wait == trace::WaitKind::seconds || step.waits_for_real_time)
            waits_[step.id] = step.waits_for_real_time;
    }
    for (const int id : frame.stopped) forget(id);
    game_time_passes_ = frame.scene.time_scale > 0.0f;
}

bool FirstWaits::is_any_under_way() const {
    return std::ranges::any_of(waits_, [&](const auto& wait) {
        const auto [id, is_for_real_time] = wait;
        return (is_for_real_time || game_time_passes_) && !come_back_from_.contains(place_of(id));
    });
}

FirstWaits::Place FirstWaits::place_of(int id) const {
    constexpr int most_callers = 8;
    Place place;
    for (int callers = 0; callers <= most_callers && points_.contains(id); ++callers) {
        place.insert(points_.at(id));
        id = awaited_by_.contains(id) ? awaited_by_.at(id) : 0;
    }
    return place;
}

void FirstWaits::forget(int id) {
    points_.erase(id);
    awaited_by_.erase(id);
    waits_.erase(id);
}

} // namespace tracecmp::record
