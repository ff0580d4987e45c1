// Unity's Quaternion: a rotation, with angles in degrees. It is textbook maths, which agrees with
// the C# stand-in to the bit and with Unity to rounding.
#pragma once

#include "coroutines/engine/vector3.hpp"

namespace tracecmp::engine {

/// All zeros unless told otherwise, as in C#.
struct Quaternion {
    float x = 0.0f;
    float y = 0.0f;
    float z = 0.0f;
    float w = 0.0f;

    static const Quaternion identity;

    constexpr Quaternion() = default;
    constexpr Quaternion(float x, float y, float z, float w) : x{x}, y{y}, z{z}, w{w} {}

    [[nodiscard]] Quaternion normalized() const;

    /// The inverse of euler(), from 0 to 360. As in Unity, an angle that is only just below 0 stays
    /// there, so that an error of rounding does not turn 0 into 360. Looking straight up or down,
    /// the roll goes into y.
    [[nodiscard]] Vector3 euler_angles() const;
    /// The same, rounded to a thousandth for people to read. Unity has no such function.
    [[nodiscard]] Vector3 rounded_euler_angles() const;

    /// Exact, unlike ==.
    [[nodiscard]] bool equals(Quaternion other) const;

    void to_angle_axis(float& angle, Vector3& axis) const;

    void set(float new_x, float new_y, float new_z, float new_w);
    void set_euler_angles(Vector3 angles) { *this = euler(angles); }
    void set_look_rotation(Vector3 view) { *this = look_rotation(view); }
    void normalize() { *this = normalized(); }

    /// Turns about z, then x, then y.
    static Quaternion euler(float x, float y, float z);
    static Quaternion euler(Vector3 angles) { return euler(angles.x, angles.y, angles.z); }
    static Quaternion angle_axis(float angle, Vector3 axis);
    static Quaternion from_to_rotation(Vector3 from, Vector3 to);

    /// Aims the z axis, then rolls about it until y is as near upwards as it can be.
    static Quaternion look_rotation(Vector3 forward, Vector3 upwards = Vector3::up);

    static Quaternion inverse(Quaternion q) { return {-q.x, -q.y, -q.z, q.w}; }
    static Quaternion normalize(Quaternion q) { return q.normalized(); }
    static float dot(Quaternion a, Quaternion b);
    static float angle(Quaternion a, Quaternion b);
    static Quaternion lerp(Quaternion a, Quaternion b, float t);
    static Quaternion lerp_unclamped(Quaternion a, Quaternion b, float t);
    static Quaternion slerp(Quaternion a, Quaternion b, float t);
    static Quaternion slerp_unclamped(Quaternion a, Quaternion b, float t);
    static Quaternion rotate_towards(Quaternion from, Quaternion to, float max_degrees_delta);

    // The order of the terms decides the last bit, and the C# stand-in uses the same one.
    friend constexpr Quaternion operator*(Quaternion a, Quaternion b) {
        return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    }
    friend Vector3 operator*(Quaternion rotation, Vector3 point);
    friend Quaternion& operator*=(Quaternion& a, Quaternion b) { return a = a * b; }

    /// Approximate, unlike equals().
    friend bool operator==(Quaternion a, Quaternion b);
};

inline constexpr Quaternion Quaternion::identity{0.0f, 0.0f, 0.0f, 1.0f};

} // namespace tracecmp::engine
