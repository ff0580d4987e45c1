// Unity's Vector2: a Vector3 without z. C# converts each to the other silently. Here that is
// spelled out, so that a sum of the two is never ambiguous.
#pragma once

#include "coroutines/engine/mathf.hpp"
#include "coroutines/engine/vector3.hpp"

namespace tracecmp::engine {

struct Vector2 {
    float x = 0.0f;
    float y = 0.0f;

    static const Vector2 zero, one, right, left, up, down, positive_infinity, negative_infinity;

    constexpr Vector2() = default;
    constexpr Vector2(float x, float y) : x{x}, y{y} {}
    constexpr explicit Vector2(Vector3 v) : Vector2{v.x, v.y} {}

    [[nodiscard]] constexpr float sqr_magnitude() const { return dot(*this, *this); }
    [[nodiscard]] float magnitude() const;
    [[nodiscard]] Vector2 normalized() const;

    /// Exact, unlike ==.
    [[nodiscard]] bool equals(Vector2 other) const { return x == other.x && y == other.y; }

    // These throw C#'s IndexOutOfRangeException, so they are in unity/maths/indexers.cpp.
    float& operator[](int index);
    float operator[](int index) const;

    void set(float new_x, float new_y) { *this = {new_x, new_y}; }
    void normalize() { *this = normalized(); }
    void scale(Vector2 factors) { *this *= factors; }

    static constexpr float dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
    static float distance(Vector2 a, Vector2 b) { return (a - b).magnitude(); }
    static float sqr_magnitude(Vector2 vector) { return vector.sqr_magnitude(); }
    static Vector2 scale(Vector2 a, Vector2 b) { return a * b; }
    static Vector2 perpendicular(Vector2 direction) { return {-direction.y, direction.x}; }
    static Vector2 min(Vector2 a, Vector2 b);
    static Vector2 max(Vector2 a, Vector2 b);
    static Vector2 lerp(Vector2 a, Vector2 b, float t);
    static Vector2 lerp_unclamped(Vector2 a, Vector2 b, float t);
    static float angle(Vector2 from, Vector2 to);
    static float signed_angle(Vector2 from, Vector2 to);
    static Vector2 move_towards(Vector2 current, Vector2 target, float max_distance_delta);
    static Vector2 clamp_magnitude(Vector2 vector, float max_length);
    static Vector2 reflect(Vector2 direction, Vector2 normal);
    static Vector2 smooth_damp(Vector2 current, Vector2 target, Vector2& current_velocity,
                               float smooth_time, float max_speed, float delta_time);

    friend constexpr Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vector2 operator*(Vector2 a, Vector2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vector2 operator/(Vector2 a, Vector2 b) { return {a.x / b.x, a.y / b.y}; }
    friend constexpr Vector2 operator-(Vector2 a) { return {-a.x, -a.y}; }
    friend constexpr Vector2 operator*(Vector2 a, float k) { return {a.x * k, a.y * k}; }
    friend constexpr Vector2 operator*(float k, Vector2 a) { return a * k; }
    friend constexpr Vector2 operator/(Vector2 a, float k) { return {a.x / k, a.y / k}; }
    friend constexpr Vector2& operator+=(Vector2& a, Vector2 b) { return a = a + b; }
    friend constexpr Vector2& operator-=(Vector2& a, Vector2 b) { return a = a - b; }
    friend constexpr Vector2& operator*=(Vector2& a, Vector2 b) { return a = a * b; }
    friend constexpr Vector2& operator/=(Vector2& a, Vector2 b) { return a = a / b; }
    friend constexpr Vector2& operator*=(Vector2& a, float k) { return a = a * k; }
    friend constexpr Vector2& operator/=(Vector2& a, float k) { return a = a / k; }

    /// Approximate, unlike equals().
    friend bool operator==(Vector2 a, Vector2 b) { return Vector3{a} == Vector3{b}; }
};

inline constexpr Vector2 Vector2::zero{0.0f, 0.0f};
inline constexpr Vector2 Vector2::one{1.0f, 1.0f};
inline constexpr Vector2 Vector2::right{1.0f, 0.0f};
inline constexpr Vector2 Vector2::left{-1.0f, 0.0f};
inline constexpr Vector2 Vector2::up{0.0f, 1.0f};
inline constexpr Vector2 Vector2::down{0.0f, -1.0f};
inline constexpr Vector2 Vector2::positive_infinity{mathf::infinity, mathf::infinity};
inline constexpr Vector2 Vector2::negative_infinity = -positive_infinity;

} // namespace tracecmp::engine
