#include "coroutines/engine/vector3.hpp"

#include "coroutines/engine/quaternion.hpp"
#include "coroutines/engine/vector2.hpp"

namespace tracecmp::engine {

Vector3::Vector3(Vector2 v) : Vector3{v.x, v.y} {}

float Vector3::magnitude() const { return mathf::sqrt(sqr_magnitude()); }

Vector3 Vector3::normalized() const {
    const float length = magnitude();
    return length > k_epsilon ? *this / length : zero;
}

bool Vector3::equals(Vector3 other) const { return x == other.x && y == other.y && z == other.z; }

Vector3 Vector3::cross(Vector3 a, Vector3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vector3 Vector3::min(Vector3 a, Vector3 b) {
    return {mathf::min(a.x, b.x), mathf::min(a.y, b.y), mathf::min(a.z, b.z)};
}

Vector3 Vector3::max(Vector3 a, Vector3 b) {
    return {mathf::max(a.x, b.x), mathf::max(a.y, b.y), mathf::max(a.z, b.z)};
}

Vector3 Vector3::move_towards(Vector3 current, Vector3 target, float max_distance_delta) {
    const Vector3 gap = target - current;
    const float length = gap.magnitude();
    if (length == 0.0f || length <= max_distance_delta) return target;
    return current + gap / length * max_distance_delta;
}

Vector3 Vector3::clamp_magnitude(Vector3 vector, float max_length) {
    return vector.magnitude() > max_length ? vector.normalized() * max_length : vector;
}

Vector3 Vector3::project(Vector3 vector, Vector3 on_normal) {
    const Vector3 direction = on_normal.normalized();
    return direction * dot(vector, direction);
}

Vector3 Vector3::project_on_plane(Vector3 vector, Vector3 plane_normal) {
    return vector - project(vector, plane_normal);
}

Vector3 Vector3::reflect(Vector3 direction, Vector3 normal) {
    return direction - normal * (2.0f * dot(direction, normal));
}

float Vector3::angle(Vector3 from, Vector3 to) {
    return mathf::atan2(cross(from, to).magnitude(), dot(from, to)) * mathf::rad_to_deg;
}

float Vector3::signed_angle(Vector3 from, Vector3 to, Vector3 axis) {
    return angle(from, to) * mathf::sign(dot(axis, cross(from, to)));
}

Vector3 Vector3::slerp(Vector3 a, Vector3 b, float t) {
    return slerp_unclamped(a, b, mathf::clamp01(t));
}

Vector3 Vector3::slerp_unclamped(Vector3 a, Vector3 b, float t) {
    if (a == zero || b == zero) return lerp_unclamped(a, b, t);
    const Quaternion turn = Quaternion::angle_axis(angle(a, b) * t, axis_between(a, b));
    return turn * a.normalized() * mathf::lerp_unclamped(a.magnitude(), b.magnitude(), t);
}

Vector3 Vector3::rotate_towards(Vector3 current, Vector3 target, float max_radians_delta,
                                float max_magnitude_delta) {
    if (current == zero || target == zero)
        return move_towards(current, target, max_magnitude_delta);
    const float apart = angle(current, target);
    const float degrees =
        mathf::clamp(max_radians_delta * mathf::rad_to_deg, apart - 180.0f, apart);
    const float length =
        mathf::move_towards(current.magnitude(), target.magnitude(), max_magnitude_delta);
    const Quaternion turn = Quaternion::angle_axis(degrees, axis_between(current, target));
    return turn * current.normalized() * length;
}

Vector3 Vector3::smooth_damp(Vector3 current, Vector3 target, Vector3& current_velocity,
                             float smooth_time, float max_speed, float delta_time) {
    smooth_time = mathf::max(smooth_time, k_epsilon);
    const float stiffness = 2.0f / smooth_time;

    // With x the offset from rest, x(t) = (x0 + (v0 + k x0) t) exp(-k t).
    const Vector3 offset = clamp_magnitude(current - target, max_speed * smooth_time);
    const Vector3 drift = current_velocity + offset * stiffness;
    const float decay = mathf::exp(-stiffness * delta_time);
    const Vector3 new_offset = (offset + drift * delta_time) * decay;
    const Vector3 next = current - offset + new_offset;

    const bool has_overshot = dot(current - target, next - target) < 0.0f;
    current_velocity = has_overshot ? zero : drift * decay - new_offset * stiffness;
    return has_overshot ? target : next;
}

Vector3 Vector3::axis_between(Vector3 from, Vector3 to) {
    Vector3 axis = cross(from.normalized(), to.normalized());
    if (axis == zero) axis = cross(from.normalized(), right);
    return axis == zero ? up : axis.normalized();
}

} // namespace tracecmp::engine
