#include "coroutines/engine/quaternion.hpp"

#include <cmath>
#include <numbers>

namespace tracecmp::engine {
namespace {

/// A dot product above this means the same rotation.
constexpr float aligned_dot = 0.999999f;

float half_angle_in_radians(float degrees) { return degrees * mathf::deg_to_rad * 0.5f; }

/// A weighted sum, the short way round, brought back to unit length.
Quaternion blend_rotations(Quaternion a, float of_a, Quaternion b, float of_b) {
    if (Quaternion::dot(a, b) < 0.0f) of_b = -of_b;
    const Quaternion sum{a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                         a.w * of_a + b.w * of_b};
    return sum.normalized();
}

/// Adding 0 turns -0 into 0.
float readable(double degrees) {
    return static_cast<float>(std::round(degrees * 1000.0) / 1000.0 + 0.0);
}

double degrees_within_a_turn(double radians) {
    constexpr double lowest = -0.0001;
    constexpr double turn = 2.0 * std::numbers::pi;
    if (radians < lowest)
        radians += turn;
    else if (radians > turn + lowest)
        radians -= turn;
    return radians == 0.0 ? 0.0 : radians * 180.0 / std::numbers::pi;
}

/// The angles about x, y and z, in degrees.
struct EulerAngles {
    double pitch = 0.0;
    double yaw = 0.0;
    double roll = 0.0;
};

EulerAngles euler_angles_of(Quaternion rotation) {
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    const double norm = x * x + y * y + z * z + w * w;
    if (norm == 0.0) return {}; // An unassigned quaternion, which turns nothing.
    const double sin_pitch = 2.0 * (w * x - y * z) / norm;

    // Pointing straight up or down, yaw and roll turn about one axis: call all of it yaw.
    if (std::abs(sin_pitch) > 0.9999999) {
        return {.pitch = degrees_within_a_turn(std::copysign(std::numbers::pi / 2.0, sin_pitch)),
                .yaw = degrees_within_a_turn(2.0 * std::atan2(y, w))};
    }
    const double yaw = std::atan2(2.0 * (w * y + x * z), norm - 2.0 * (x * x + y * y));
    const double roll = std::atan2(2.0 * (w * z + x * y), norm - 2.0 * (x * x + z * z));
    return {degrees_within_a_turn(std::asin(sin_pitch)), degrees_within_a_turn(yaw),
            degrees_within_a_turn(roll)};
}

} // namespace

Quaternion Quaternion::normalized() const {
    const float length = mathf::sqrt(dot(*this, *this));
    return length > 0.0f ? Quaternion{x / length, y / length, z / length, w / length} : identity;
}

Vector3 Quaternion::euler_angles() const {
    const auto [pitch, yaw, roll] = euler_angles_of(*this);
    return {static_cast<float>(pitch), static_cast<float>(yaw), static_cast<float>(roll)};
}

Vector3 Quaternion::rounded_euler_angles() const {
    const auto [pitch, yaw, roll] = euler_angles_of(*this);
    return {readable(pitch), readable(yaw), readable(roll)};
}

bool Quaternion::equals(Quaternion other) const {
    return x == other.x && y == other.y && z == other.z && w == other.w;
}

void Quaternion::to_angle_axis(float& angle, Vector3& axis) const {
    const Vector3 part{x, y, z};
    angle = 2.0f * mathf::atan2(part.magnitude(), w) * mathf::rad_to_deg;
    axis = part == Vector3::zero ? Vector3::right : part.normalized();
}

void Quaternion::set(float new_x, float new_y, float new_z, float new_w) {
    *this = {new_x, new_y, new_z, new_w};
}

Quaternion Quaternion::euler(float x, float y, float z) {
    const Vector3 half{half_angle_in_radians(x), half_angle_in_radians(y),
                       half_angle_in_radians(z)};
    const Quaternion about_x{mathf::sin(half.x), 0.0f, 0.0f, mathf::cos(half.x)};
    const Quaternion about_y{0.0f, mathf::sin(half.y), 0.0f, mathf::cos(half.y)};
    const Quaternion about_z{0.0f, 0.0f, mathf::sin(half.z), mathf::cos(half.z)};
    return about_y * about_x * about_z;
}

Quaternion Quaternion::angle_axis(float angle, Vector3 axis) {
    if (axis == Vector3::zero) return identity;
    const float half = half_angle_in_radians(angle);
    const Vector3 part = axis.normalized() * mathf::sin(half);
    return {part.x, part.y, part.z, mathf::cos(half)};
}

Quaternion Quaternion::from_to_rotation(Vector3 from, Vector3 to) {
    return angle_axis(Vector3::angle(from, to), Vector3::axis_between(from, to));
}

Quaternion Quaternion::look_rotation(Vector3 forward, Vector3 upwards) {
    if (forward == Vector3::zero) return identity;
    const Quaternion aim = from_to_rotation(Vector3::forward, forward);
    const Vector3 wanted = Vector3::project_on_plane(upwards, forward);
    if (wanted == Vector3::zero) return aim;
    return angle_axis(Vector3::signed_angle(aim * Vector3::up, wanted, forward), forward) * aim;
}

float Quaternion::dot(Quaternion a, Quaternion b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

float Quaternion::angle(Quaternion a, Quaternion b) {
    const float cosine = mathf::abs(dot(a, b));
    return cosine > aligned_dot ? 0.0f : 2.0f * mathf::acos(cosine) * mathf::rad_to_deg;
}

Quaternion Quaternion::lerp(Quaternion a, Quaternion b, float t) {
    return lerp_unclamped(a, b, mathf::clamp01(t));
}

Quaternion Quaternion::lerp_unclamped(Quaternion a, Quaternion b, float t) {
    return blend_rotations(a, 1.0f - t, b, t);
}

Quaternion Quaternion::slerp(Quaternion a, Quaternion b, float t) {
    return slerp_unclamped(a, b, mathf::clamp01(t));
}

Quaternion Quaternion::slerp_unclamped(Quaternion a, Quaternion b, float t) {
    const float arc = half_angle_in_radians(angle(a, b));
    if (arc == 0.0f) return lerp_unclamped(a, b, t);
    return blend_rotations(a, mathf::sin((1.0f - t) * arc), b, mathf::sin(t * arc));
}

Quaternion Quaternion::rotate_towards(Quaternion from, Quaternion to, float max_degrees_delta) {
    const float apart = angle(from, to);
    if (apart == 0.0f || apart <= max_degrees_delta) return to;
    return slerp_unclamped(from, to, mathf::max(max_degrees_delta, apart - 180.0f) / apart);
}

Vector3 operator*(Quaternion rotation, Vector3 point) {
    const Vector3 axis{rotation.x, rotation.y, rotation.z};
    const Vector3 twice = Vector3::cross(axis, point) * 2.0f;
    return point + twice * rotation.w + Vector3::cross(axis, twice);
}

bool operator==(Quaternion a, Quaternion b) { return Quaternion::dot(a, b) > aligned_dot; }

} // namespace tracecmp::engine
