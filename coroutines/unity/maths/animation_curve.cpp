#include "coroutines/unity/maths/animation_curve.hpp"

#include <cmath>
#include <cstddef>

#include "coroutines/unity/exceptions.hpp"
#include "coroutines/unity/maths/mathf.hpp"
#include "coroutines/unity/text/value_text.hpp"

namespace tracecmp::unity {
namespace {

bool uses_weight(const Keyframe& key, WeightedMode side) {
    return key.weighted_mode == side || key.weighted_mode == WeightedMode::Both;
}

double bezier(double start, double first, double second, double end, double t) {
    const double rest = 1.0 - t;
    return rest * rest * (rest * start + 3.0 * t * first) + t * t * (3.0 * rest * second + t * end);
}

/// Time and value are both Bezier curves of one parameter, which is found by halving.
float weighted_value(const Keyframe& from, const Keyframe& to, float time) {
    const double leaving =
        uses_weight(from, WeightedMode::Out) ? double{mathf::clamp01(from.out_weight)} : 1.0 / 3.0;
    const double arriving =
        uses_weight(to, WeightedMode::In) ? double{mathf::clamp01(to.in_weight)} : 1.0 / 3.0;
    const double span = double{to.time} - double{from.time};
    const double progress = (double{time} - double{from.time}) / span;
    double parameter = 0.0;
    for (int halvings = 1; halvings <= 40; ++halvings) {
        const double further = parameter + std::ldexp(1.0, -halvings);
        if (bezier(0.0, leaving, 1.0 - arriving, 1.0, further) <= progress) parameter = further;
    }
    const double start = from.value;
    const double end = to.value;
    return static_cast<float>(bezier(start, start + leaving * span * double{from.out_tangent},
                                     end - arriving * span * double{to.in_tangent}, end,
                                     parameter));
}

float value_between_keys(Keyframe from, Keyframe to, float time) {
    if (time >= to.time) return to.value;
    const bool is_step = std::isinf(from.out_tangent) || std::isinf(to.in_tangent);
    if (is_step) return from.value;
    if (uses_weight(from, WeightedMode::Out) || uses_weight(to, WeightedMode::In))
        return weighted_value(from, to, time);

    const float span = to.time - from.time;
    const float rise = to.value - from.value;
    const float t = (time - from.time) / span;
    const float leaving = from.out_tangent * span;
    const float arriving = to.in_tangent * span;
    const float square = 3.0f * rise - 2.0f * leaving - arriving;
    const float cube = leaving + arriving - 2.0f * rise;
    return from.value + t * (leaving + t * (square + t * cube));
}

} // namespace

std::string to_text(WeightedMode value, std::string_view /*format*/) {
    return enum_text(static_cast<int>(value), {{0, "None"}, {1, "In"}, {2, "Out"}, {3, "Both"}});
}

AnimationCurve::AnimationCurve(std::initializer_list<Keyframe> keys) {
    for (const Keyframe& key : keys) add_key(key);
}

AnimationCurve AnimationCurve::constant(float time_start, float time_end, float value) {
    return ease_in_out(time_start, value, time_end, value);
}

AnimationCurve AnimationCurve::ease_in_out(float time_start, float value_start, float time_end,
                                           float value_end) {
    return {Keyframe{time_start, value_start}, Keyframe{time_end, value_end}};
}

AnimationCurve AnimationCurve::linear(float time_start, float value_start, float time_end,
                                      float value_end) {
    const float slope = (value_end - value_start) / (time_end - time_start);
    return {Keyframe{time_start, value_start, 0.0f, slope}, Keyframe{time_end, value_end, slope}};
}

float AnimationCurve::evaluate(float time) const {
    if (keys_.empty()) return 0.0f;
    if (keys_.size() == 1) return keys_.front().value;
    time = wrap(time);
    std::size_t next = 1;
    while (next < keys_.size() - 1 && keys_[next].time <= time) ++next;
    return value_between_keys(keys_[next - 1], keys_[next], time);
}

Keyframe AnimationCurve::operator[](int index) const {
    check_index(index);
    return keys_[static_cast<std::size_t>(index)];
}

int AnimationCurve::add_key(Keyframe key) {
    int index = 0;
    while (index < length() && (*this)[index].time < key.time) ++index;
    if (index < length() && (*this)[index].time == key.time) return -1;
    keys_.insert(keys_.begin() + index, key);
    return index;
}

int AnimationCurve::add_key(float time, float value) {
    const int index = add_key(Keyframe{time, value});
    if (index < 0) return index;
    const int last = mathf::min(index + 1, length() - 1);
    for (int near = mathf::max(index - 1, 0); near <= last; ++near) smooth_tangents(near, 0.0f);
    return index;
}

void AnimationCurve::remove_key(int index) {
    check_index(index);
    keys_.erase(keys_.begin() + index);
}

int AnimationCurve::move_key(int index, Keyframe key) {
    const float old_time = (*this)[index].time;
    remove_key(index);
    if (const int moved = add_key(key); moved >= 0) return moved;
    key.time = old_time;
    return add_key(key);
}

void AnimationCurve::smooth_tangents(int index, float /*weight*/) {
    check_index(index);
    const Keyframe before = (*this)[mathf::max(index - 1, 0)];
    const Keyframe after = (*this)[mathf::min(index + 1, length() - 1)];
    const float slope =
        length() < 2 ? 0.0f : (after.value - before.value) / (after.time - before.time);
    Keyframe& key = keys_[static_cast<std::size_t>(index)];
    key.in_tangent = slope;
    key.out_tangent = slope;
}

void AnimationCurve::check_index(int index) const {
    if (index >= 0 && index < length()) return;
    throw ArgumentOutOfRangeException{"Index was out of range. Must be non-negative and less than "
                                      "the size of the collection.\nParameter name: index"};
}

float AnimationCurve::wrap(float time) const {
    const float first = keys_.front().time;
    const float last = keys_.back().time;
    if (time >= first && time <= last) return time;
    switch (time < first ? pre_wrap_mode : post_wrap_mode) {
    case WrapMode::loop: return first + mathf::repeat(time - first, last - first);
    case WrapMode::ping_pong: return first + mathf::ping_pong(time - first, last - first);
    default: return mathf::clamp(time, first, last);
    }
}

} // namespace tracecmp::unity
