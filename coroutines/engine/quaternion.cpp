#include "coroutines/engine/quaternion.hpp"

#include <cmath>
#include <numbers>

namespace tracecmp::engine {
namespace {

float half_in_radians(float degrees) { return degrees * mathf::deg_to_rad * 0.5f; }

float readable_degrees(double radians) {
    const double degrees = std::round(radians * 180'000.0 / std::numbers::pi) / 1000.0;
    return static_cast<float>(std::fmod(degrees + 360.0, 360.0));
}

} // namespace

Quaternion Quaternion::euler(float x, float y, float z) {
    const Vector3 half{half_in_radians(x), half_in_radians(y), half_in_radians(z)};
    const Quaternion about_x{mathf::sin(half.x), 0.0f, 0.0f, mathf::cos(half.x)};
    const Quaternion about_y{0.0f, mathf::sin(half.y), 0.0f, mathf::cos(half.y)};
    const Quaternion about_z{0.0f, 0.0f, mathf::sin(half.z), mathf::cos(half.z)};
    return about_y * about_x * about_z;
}

Quaternion::Radians Quaternion::euler_radians() const {
    const double qx = x;
    const double qy = y;
    const double qz = z;
    const double qw = w;
    const double norm = qx * qx + qy * qy + qz * qz + qw * qw;
    if (norm == 0.0) return {}; // A script's unassigned quaternion, which turns nothing.
    const double sin_pitch = 2.0 * (qw * qx - qy * qz) / norm;

    // Pointing straight up or down, yaw and roll turn about one axis: call all of it yaw.
    if (std::abs(sin_pitch) > 0.9999999) {
        return {.pitch = std::copysign(std::numbers::pi / 2.0, sin_pitch),
                .yaw = 2.0 * std::atan2(qy, qw)};
    }
    const double yaw = std::atan2(2.0 * (qw * qy + qx * qz), norm - 2.0 * (qx * qx + qy * qy));
    const double roll = std::atan2(2.0 * (qw * qz + qx * qy), norm - 2.0 * (qx * qx + qz * qz));
    return {.pitch = std::asin(sin_pitch), .yaw = yaw, .roll = roll};
}

Vector3 Quaternion::euler_angles() const {
    const auto [pitch, yaw, roll] = euler_radians();
    return {readable_degrees(pitch), readable_degrees(yaw), readable_degrees(roll)};
}

} // namespace tracecmp::engine
