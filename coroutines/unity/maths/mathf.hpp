// Unity's Mathf, equal bit for bit to the C# stand-in's on Mono. Anything transcendental is
// computed in double and rounded once. Angles are in radians for sin() and its kin, else degrees.
#pragma once

#include <initializer_list>
#include <limits>
#include <numbers>

#include "coroutines/engine/mathf.hpp"

namespace tracecmp::unity::mathf {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float negative_infinity = -infinity;
inline constexpr float rad_to_deg = static_cast<float>(180.0 / std::numbers::pi);
using engine::mathf::deg_to_rad;

/// The least float above zero, as in C#. C++ means something else by the word.
inline constexpr float epsilon = std::numeric_limits<float>::denorm_min();

using engine::mathf::clamp;
using engine::mathf::clamp01;
using engine::mathf::cos;
using engine::mathf::lerp;
using engine::mathf::ping_pong;
using engine::mathf::pow;
using engine::mathf::repeat;
using engine::mathf::sin;
using engine::mathf::smooth_step;
using engine::mathf::sqrt;

float tan(float f);
float asin(float f);
float acos(float f);
float atan(float f);
float atan2(float y, float x);
float exp(float power);
float log(float f);
float log(float f, float base);
float log10(float f);

float abs(float f);
/// Throws OverflowException for the least int, which has no opposite.
int abs(int value);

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
constexpr int min(int a, int b) { return a < b ? a : b; }
constexpr int max(int a, int b) { return a > b ? a : b; }

// No values give 0. NaN counts as less than any number.
float min(std::initializer_list<float> values);
float max(std::initializer_list<float> values);
int min(std::initializer_list<int> values);
int max(std::initializer_list<int> values);

int clamp(int value, int low, int high);

constexpr float lerp_unclamped(float a, float b, float t) { return a + (b - a) * t; }
float lerp_angle(float a, float b, float t);
float inverse_lerp(float a, float b, float value);
float move_towards(float current, float target, float max_delta);
float move_towards_angle(float current, float target, float max_delta);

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

} // namespace tracecmp::unity::mathf
