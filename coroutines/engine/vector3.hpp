// Unity's Vector3: a point or a direction. Operations are per component and in float, in the order
// of the C# stand-in, because traces are compared bit for bit.
#pragma once

#include "coroutines/engine/mathf.hpp"

namespace tracecmp::engine {

struct Vector2;

struct Vector3 {
    float x = 0.0f;
    float y = 0.0f;
    float z = 0.0f;

    /// A vector shorter than this counts as zero.
    static constexpr float k_epsilon = 1e-5f;

    static const Vector3 zero, one, right, left, up, down, forward, back;
    static const Vector3 positive_infinity, negative_infinity;

    constexpr Vector3() = default;
    constexpr Vector3(float x, float y, float z = 0.0f) : x{x}, y{y}, z{z} {}
    explicit Vector3(Vector2 v);

    [[nodiscard]] constexpr float sqr_magnitude() const { return dot(*this, *this); }
    [[nodiscard]] float magnitude() const;
    [[nodiscard]] Vector3 normalized() const;

    /// Exact, unlike ==.
    [[nodiscard]] bool equals(Vector3 other) const;

    // These throw C#'s IndexOutOfRangeException, so they are in unity/maths/indexers.cpp.
    float& operator[](int index);
    float operator[](int index) const;

    void set(float new_x, float new_y, float new_z) { *this = {new_x, new_y, new_z}; }
    void normalize() { *this = normalized(); }
    void scale(Vector3 factors) { *this = scale(*this, factors); }

    static Vector3 normalize(Vector3 vector) { return vector.normalized(); }
    static float magnitude(Vector3 vector) { return vector.magnitude(); }
    static float sqr_magnitude(Vector3 vector) { return vector.sqr_magnitude(); }
    static float distance(Vector3 a, Vector3 b) { return (a - b).magnitude(); }
    static constexpr float dot(Vector3 a, Vector3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    static Vector3 scale(Vector3 a, Vector3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    static Vector3 cross(Vector3 a, Vector3 b);
    static Vector3 min(Vector3 a, Vector3 b);
    static Vector3 max(Vector3 a, Vector3 b);
    static constexpr Vector3 lerp(Vector3 a, Vector3 b, float t) {
        return lerp_unclamped(a, b, mathf::clamp01(t));
    }
    static constexpr Vector3 lerp_unclamped(Vector3 a, Vector3 b, float t) {
        return a + (b - a) * t;
    }
    static Vector3 move_towards(Vector3 current, Vector3 target, float max_distance_delta);
    static Vector3 clamp_magnitude(Vector3 vector, float max_length);
    static Vector3 project(Vector3 vector, Vector3 on_normal);
    static Vector3 project_on_plane(Vector3 vector, Vector3 plane_normal);
    static Vector3 reflect(Vector3 direction, Vector3 normal);
    static float angle(Vector3 from, Vector3 to);
    static float signed_angle(Vector3 from, Vector3 to, Vector3 axis);
    static Vector3 slerp(Vector3 a, Vector3 b, float t);
    static Vector3 slerp_unclamped(Vector3 a, Vector3 b, float t);
    static Vector3 rotate_towards(Vector3 current, Vector3 target, float max_radians_delta,
                                  float max_magnitude_delta);

    /// The exact motion of a critically damped spring, kept from overshooting.
    static Vector3 smooth_damp(Vector3 current, Vector3 target, Vector3& current_velocity,
                               float smooth_time, float max_speed, float delta_time);

    /// The axis that turns one into the other; any perpendicular, if they are parallel. Unity has
    /// no such function.
    static Vector3 axis_between(Vector3 from, Vector3 to);

    friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vector3 operator*(Vector3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
    friend constexpr Vector3 operator*(float k, Vector3 a) { return a * k; }
    friend constexpr Vector3 operator/(Vector3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
    friend constexpr Vector3& operator+=(Vector3& a, Vector3 b) { return a = a + b; }
    friend constexpr Vector3& operator-=(Vector3& a, Vector3 b) { return a = a - b; }
    friend constexpr Vector3& operator*=(Vector3& a, float k) { return a = a * k; }
    friend constexpr Vector3& operator/=(Vector3& a, float k) { return a = a / k; }

    /// Approximate, unlike equals().
    friend constexpr bool operator==(Vector3 a, Vector3 b) {
        return (a - b).sqr_magnitude() < k_epsilon * k_epsilon;
    }
};

inline constexpr Vector3 Vector3::zero{0.0f, 0.0f, 0.0f};
inline constexpr Vector3 Vector3::one{1.0f, 1.0f, 1.0f};
inline constexpr Vector3 Vector3::right{1.0f, 0.0f, 0.0f};
inline constexpr Vector3 Vector3::left{-1.0f, 0.0f, 0.0f};
inline constexpr Vector3 Vector3::up{0.0f, 1.0f, 0.0f};
inline constexpr Vector3 Vector3::down{0.0f, -1.0f, 0.0f};
inline constexpr Vector3 Vector3::forward{0.0f, 0.0f, 1.0f};
inline constexpr Vector3 Vector3::back{0.0f, 0.0f, -1.0f};
inline constexpr Vector3 Vector3::positive_infinity{mathf::infinity, mathf::infinity,
                                                    mathf::infinity};
inline constexpr Vector3 Vector3::negative_infinity = -positive_infinity;

constexpr Vector3 lerp(Vector3 a, Vector3 b, float t) { return Vector3::lerp(a, b, t); }

} // namespace tracecmp::engine
