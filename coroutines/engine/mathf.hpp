// Unity's Mathf, equal bit for bit to the C# stand-in's on Mono. Anything transcendental is
// computed in double and rounded once. Angles are in radians for sin() and its kin, else degrees.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>

namespace tracecmp::engine::mathf {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float negative_infinity = -infinity;
inline constexpr float rad_to_deg = static_cast<float>(180.0 / std::numbers::pi);
inline constexpr float deg_to_rad = static_cast<float>(std::numbers::pi / 180.0);

/// The least float above zero, as in C#. C++ means something else by the word.
inline constexpr float epsilon = std::numeric_limits<float>::denorm_min();

// std::sinf and its kin may differ from these in the last bit.
inline float sin(float x) { return static_cast<float>(std::sin(static_cast<double>(x))); }
inline float cos(float x) { return static_cast<float>(std::cos(static_cast<double>(x))); }
inline float sqrt(float x) { return static_cast<float>(std::sqrt(static_cast<double>(x))); }
inline float pow(float x, float y) {
    return static_cast<float>(std::pow(static_cast<double>(x), static_cast<double>(y)));
}
float tan(float f);
float asin(float f);
float acos(float f);
float atan(float f);
float atan2(float y, float x);
float exp(float power);
float log(float f);
float log(float f, float base);
float log10(float f);

inline float abs(float f) { return std::abs(f); }

/// Zero counts as positive.
constexpr float sign(float f) { return f >= 0.0f ? 1.0f : -1.0f; }

/// C#'s cast to int, as Mono does it on x86-64: NaN and what does not fit give the least int. For
/// those a static_cast would be undefined.
int to_int(double value);

float floor(float f);
float ceil(float f);
/// Halves go to the even neighbour.
float round(float f);
int floor_to_int(float f);
int ceil_to_int(float f);
int round_to_int(float f);

constexpr float min(float a, float b) { return a < b ? a : b; }
constexpr float max(float a, float b) { return a > b ? a : b; }

constexpr float clamp(float value, float low, float high) {
    if (value < low) return low;
    return value > high ? high : value;
}

constexpr float clamp01(float value) { return clamp(value, 0.0f, 1.0f); }

constexpr float lerp(float from, float to, float t) { return from + (to - from) * clamp01(t); }
constexpr float lerp_unclamped(float a, float b, float t) { return a + (b - a) * t; }
float lerp_angle(float a, float b, float t);
float inverse_lerp(float a, float b, float value);

inline float move_towards(float current, float target, float max_step) {
    const float gap = target - current;
    return abs(gap) <= max_step ? target : current + sign(gap) * max_step;
}
float move_towards_angle(float current, float target, float max_delta);

inline float repeat(float t, float length) {
    return clamp(t - std::floor(t / length) * length, 0.0f, length);
}

inline float ping_pong(float t, float length) {
    return length - std::abs(repeat(t, 2.0f * length) - length);
}

constexpr float smooth_step(float from, float to, float t) {
    t = clamp01(t);
    const float eased = -2.0f * t * t * t + 3.0f * t * t;
    return to * eased + from * (1.0f - eased);
}

/// The shortest turn from one angle to the other.
float delta_angle(float current, float target);

// The sRGB transfer function, and its inverse.
float gamma_to_linear_space(float value);
float linear_to_gamma_space(float value);

/// Equal to about six significant digits.
bool approximately(float a, float b);

// Unity documents what these do but not their arithmetic, so they behave like Unity's and give
// other numbers.
float smooth_damp(float current, float target, float& current_velocity, float smooth_time,
                  float max_speed, float delta_time);
float smooth_damp_angle(float current, float target, float& current_velocity, float smooth_time,
                        float max_speed, float delta_time);
float perlin_noise(float x, float y);
float perlin_noise_1d(float x);

} // namespace tracecmp::engine::mathf
