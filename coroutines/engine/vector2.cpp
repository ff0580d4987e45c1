// The harder functions are those of Vector3, with z at zero.
#include "coroutines/engine/vector2.hpp"

namespace tracecmp::engine {

float Vector2::magnitude() const { return mathf::sqrt(sqr_magnitude()); }

Vector2 Vector2::normalized() const { return Vector2{Vector3{*this}.normalized()}; }

Vector2 Vector2::min(Vector2 a, Vector2 b) { return {mathf::min(a.x, b.x), mathf::min(a.y, b.y)}; }

Vector2 Vector2::max(Vector2 a, Vector2 b) { return {mathf::max(a.x, b.x), mathf::max(a.y, b.y)}; }

Vector2 Vector2::lerp(Vector2 a, Vector2 b, float t) {
    return lerp_unclamped(a, b, mathf::clamp01(t));
}

Vector2 Vector2::lerp_unclamped(Vector2 a, Vector2 b, float t) { return a + (b - a) * t; }

float Vector2::angle(Vector2 from, Vector2 to) {
    return Vector3::angle(Vector3{from}, Vector3{to});
}

float Vector2::signed_angle(Vector2 from, Vector2 to) {
    return Vector3::signed_angle(Vector3{from}, Vector3{to}, Vector3::forward);
}

Vector2 Vector2::move_towards(Vector2 current, Vector2 target, float max_distance_delta) {
    return Vector2{Vector3::move_towards(Vector3{current}, Vector3{target}, max_distance_delta)};
}

Vector2 Vector2::clamp_magnitude(Vector2 vector, float max_length) {
    return Vector2{Vector3::clamp_magnitude(Vector3{vector}, max_length)};
}

Vector2 Vector2::reflect(Vector2 direction, Vector2 normal) {
    return Vector2{Vector3::reflect(Vector3{direction}, Vector3{normal})};
}

Vector2 Vector2::smooth_damp(Vector2 current, Vector2 target, Vector2& current_velocity,
                             float smooth_time, float max_speed, float delta_time) {
    Vector3 velocity{current_velocity};
    const Vector3 next = Vector3::smooth_damp(Vector3{current}, Vector3{target}, velocity,
                                              smooth_time, max_speed, delta_time);
    current_velocity = Vector2{velocity};
    return Vector2{next};
}

} // namespace tracecmp::engine
