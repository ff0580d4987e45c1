#include "coroutines/engine/mathf.hpp"

#include <cmath>
#include <cstdint>

#include "coroutines/engine/vector3.hpp"

namespace tracecmp::engine::mathf {
namespace {

/// The lattice line after this one. C# wraps around where C++ would overflow.
int next_lattice_line(int line) { return static_cast<int>(static_cast<std::uint32_t>(line) + 1U); }

/// The height at (x, y) of a plane through a lattice point, tilted in a direction that is a hash of
/// that point.
float lattice_slope(int column, int row, float x, float y) {
    std::uint32_t hash = static_cast<std::uint32_t>(column) * 0x9E3779B1U +
                         static_cast<std::uint32_t>(row) * 0x85EBCA77U + 1U;
    hash = (hash ^ (hash >> 15U)) * 0xC2B2AE3DU;
    const float angle = static_cast<float>(hash >> 8U) * (2.0f * pi / 0x1p24f);
    return cos(angle) * (x - static_cast<float>(column)) +
           sin(angle) * (y - static_cast<float>(row));
}

} // namespace

float tan(float f) { return static_cast<float>(std::tan(double{f})); }
float asin(float f) { return static_cast<float>(std::asin(double{f})); }
float acos(float f) { return static_cast<float>(std::acos(double{f})); }
float atan(float f) { return static_cast<float>(std::atan(double{f})); }
float atan2(float y, float x) { return static_cast<float>(std::atan2(double{y}, double{x})); }
float exp(float power) { return static_cast<float>(std::exp(double{power})); }
float log(float f) { return static_cast<float>(std::log(double{f})); }
float log10(float f) { return static_cast<float>(std::log10(double{f})); }

float log(float f, float base) {
    const bool is_undefined = base == 1.0f || (f != 1.0f && (base == 0.0f || base == infinity));
    if (is_undefined) return std::numeric_limits<float>::quiet_NaN();
    return static_cast<float>(std::log(double{f}) / std::log(double{base}));
}

int to_int(double value) {
    const bool fits = value >= -0x1p31 && value < 0x1p31;
    return fits ? static_cast<int>(value) : std::numeric_limits<int>::min();
}

float floor(float f) { return std::floor(f); }
float ceil(float f) { return std::ceil(f); }
float round(float f) { return std::nearbyint(f); }
int floor_to_int(float f) { return to_int(floor(f)); }
int ceil_to_int(float f) { return to_int(ceil(f)); }
int round_to_int(float f) { return to_int(round(f)); }

float lerp_angle(float a, float b, float t) { return a + delta_angle(a, b) * clamp01(t); }

float inverse_lerp(float a, float b, float value) {
    return a == b ? 0.0f : clamp01((value - a) / (b - a));
}

float move_towards_angle(float current, float target, float max_delta) {
    const float turn = delta_angle(current, target);
    return abs(turn) <= max_delta ? target : current + sign(turn) * max_delta;
}

float delta_angle(float current, float target) {
    const float turn = repeat(target - current, 360.0f);
    return turn > 180.0f ? turn - 360.0f : turn;
}

float gamma_to_linear_space(float value) {
    return value <= 0.04045f ? value / 12.92f : pow((value + 0.055f) / 1.055f, 2.4f);
}

float linear_to_gamma_space(float value) {
    return value <= 0.0031308f ? value * 12.92f : 1.055f * pow(value, 1.0f / 2.4f) - 0.055f;
}

bool approximately(float a, float b) { return a == b || abs(a - b) < 1e-6f * max(abs(a), abs(b)); }

float smooth_damp(float current, float target, float& current_velocity, float smooth_time,
                  float max_speed, float delta_time) {
    Vector3 velocity = Vector3::right * current_velocity;
    const Vector3 next = Vector3::smooth_damp(Vector3::right * current, Vector3::right * target,
                                              velocity, smooth_time, max_speed, delta_time);
    current_velocity = velocity.x;
    return next.x;
}

float smooth_damp_angle(float current, float target, float& current_velocity, float smooth_time,
                        float max_speed, float delta_time) {
    return smooth_damp(current, current + delta_angle(current, target), current_velocity,
                       smooth_time, max_speed, delta_time);
}

// Gradient noise from 0 to 1: a slope at each lattice point, blended between.
float perlin_noise(float x, float y) {
    const int column = floor_to_int(x);
    const int row = floor_to_int(y);
    const auto across = [&](int at_row) {
        return smooth_step(lattice_slope(column, at_row, x, y),
                           lattice_slope(next_lattice_line(column), at_row, x, y),
                           x - static_cast<float>(column));
    };
    return 0.5f + 0.7f * smooth_step(across(row), across(next_lattice_line(row)),
                                     y - static_cast<float>(row));
}

float perlin_noise_1d(float x) { return perlin_noise(x, 0.0f); }

} // namespace tracecmp::engine::mathf
