// A rotation. The product and Euler are spelled out in the order that the C++ engine uses. The rest
// is textbook maths, which agrees with Unity to rounding but not to the bit.
using System;

namespace UnityEngine;

[Serializable]
public struct Quaternion(float x, float y, float z, float w) : IEquatable<Quaternion>, IFormattable
{
    /// <summary>A dot product above this means the same rotation.</summary>
    const float Aligned = 0.999999f;

    public float x = x;
    public float y = y;
    public float z = z;
    public float w = w;

    public static Quaternion identity => new(0f, 0f, 0f, 1f);

    public readonly Quaternion normalized
    {
        get
        {
            float length = Mathf.Sqrt(Dot(this, this));
            return length > 0f ? new(x / length, y / length, z / length, w / length) : identity;
        }
    }

    /// <summary>In degrees. Looking straight up or down, the roll goes into y.</summary>
    public Vector3 eulerAngles
    {
        readonly get
        {
            (double i, double j, double k, double r) = (x, y, z, w);
            double norm = i * i + j * j + k * k + r * r;
            if (norm == 0.0) return Vector3.zero;
            double sinPitch = 2 * (r * i - j * k) / norm;
            if (Math.Abs(sinPitch) > 0.9999999)
            {
                double pole = Math.Sign(sinPitch) * Math.PI / 2;
                return new(Degrees(pole), Degrees(2 * Math.Atan2(j, r)), 0f);
            }
            double yaw = Math.Atan2(2 * (r * j + i * k), norm - 2 * (i * i + j * j));
            double roll = Math.Atan2(2 * (r * k + i * j), norm - 2 * (i * i + k * k));
            return new(Degrees(Math.Asin(sinPitch)), Degrees(yaw), Degrees(roll));
        }
        set => this = Euler(value);
    }

    public static Quaternion operator *(Quaternion a, Quaternion b) => new(
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
        a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);

    public static Vector3 operator *(Quaternion rotation, Vector3 point)
    {
        var axis = new Vector3(rotation.x, rotation.y, rotation.z);
        Vector3 twice = Vector3.Cross(axis, point) * 2f;
        return point + twice * rotation.w + Vector3.Cross(axis, twice);
    }

    public static bool operator ==(Quaternion a, Quaternion b) => Dot(a, b) > Aligned;
    public static bool operator !=(Quaternion a, Quaternion b) => !(a == b);

    /// <summary>Turns about Z, then X, then Y.</summary>
    public static Quaternion Euler(float x, float y, float z)
    {
        var aboutX = new Quaternion(Mathf.Sin(Half(x)), 0f, 0f, Mathf.Cos(Half(x)));
        var aboutY = new Quaternion(0f, Mathf.Sin(Half(y)), 0f, Mathf.Cos(Half(y)));
        var aboutZ = new Quaternion(0f, 0f, Mathf.Sin(Half(z)), Mathf.Cos(Half(z)));
        return aboutY * aboutX * aboutZ;
    }

    public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

    public static Quaternion AngleAxis(float angle, Vector3 axis)
    {
        if (axis == Vector3.zero) return identity;
        Vector3 part = axis.normalized * Mathf.Sin(Half(angle));
        return new(part.x, part.y, part.z, Mathf.Cos(Half(angle)));
    }

    public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection) =>
        AngleAxis(Vector3.Angle(fromDirection, toDirection),
            Vector3.AxisBetween(fromDirection, toDirection));

    public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);

    /// <summary>
    /// Aims the z axis, then rolls about it until y is as near upwards as it can be.
    /// </summary>
    public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
    {
        if (forward == Vector3.zero)
        {
            StandIn.Journal.Notice($"LookRotation was given a zero vector, which Unity would log");
            return identity;
        }
        Quaternion aim = FromToRotation(Vector3.forward, forward);
        Vector3 wanted = Vector3.ProjectOnPlane(upwards, forward);
        if (wanted == Vector3.zero) return aim;
        return AngleAxis(Vector3.SignedAngle(aim * Vector3.up, wanted, forward), forward) * aim;
    }

    public static Quaternion Inverse(Quaternion rotation) =>
        new(-rotation.x, -rotation.y, -rotation.z, rotation.w);

    public static Quaternion Normalize(Quaternion q) => q.normalized;

    public static float Dot(Quaternion a, Quaternion b) =>
        a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;

    public static float Angle(Quaternion a, Quaternion b)
    {
        float cosine = Mathf.Abs(Dot(a, b));
        return cosine > Aligned ? 0f : 2f * Mathf.Acos(cosine) * Mathf.Rad2Deg;
    }

    public static Quaternion Lerp(Quaternion a, Quaternion b, float t) =>
        LerpUnclamped(a, b, Mathf.Clamp01(t));

    public static Quaternion LerpUnclamped(Quaternion a, Quaternion b, float t) =>
        Blend(a, 1f - t, b, t);

    public static Quaternion Slerp(Quaternion a, Quaternion b, float t) =>
        SlerpUnclamped(a, b, Mathf.Clamp01(t));

    public static Quaternion SlerpUnclamped(Quaternion a, Quaternion b, float t)
    {
        float arc = Half(Angle(a, b));
        if (arc == 0f) return LerpUnclamped(a, b, t);
        return Blend(a, Mathf.Sin((1f - t) * arc), b, Mathf.Sin(t * arc));
    }

    public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta)
    {
        float angle = Angle(from, to);
        if (angle == 0f || angle <= maxDegreesDelta) return to;
        return SlerpUnclamped(from, to, Mathf.Max(maxDegreesDelta, angle - 180f) / angle);
    }

    public void Set(float newX, float newY, float newZ, float newW) =>
        this = new(newX, newY, newZ, newW);

    public void Normalize() => this = normalized;

    public readonly void ToAngleAxis(out float angle, out Vector3 axis)
    {
        var part = new Vector3(x, y, z);
        angle = 2f * Mathf.Atan2(part.magnitude, w) * Mathf.Rad2Deg;
        axis = part == Vector3.zero ? Vector3.right : part.normalized;
    }

    public void SetLookRotation(Vector3 view) => this = LookRotation(view);

    /// <summary>
    /// From 0 to 360, except that an angle which is only just below 0 stays there. Otherwise the
    /// error of rounding would turn a roll of 0 into one of 360.
    /// </summary>
    static float Degrees(double radians)
    {
        const double Lowest = -0.0001;
        if (radians < Lowest) radians += 2 * Math.PI;
        else if (radians > 2 * Math.PI + Lowest) radians -= 2 * Math.PI;
        return radians == 0.0 ? 0f : (float)(radians * 180 / Math.PI);
    }

    static float Half(float degrees) => degrees * Mathf.Deg2Rad * 0.5f;

    /// <summary>A weighted sum, the short way round, brought back to unit length.</summary>
    static Quaternion Blend(Quaternion a, float ofA, Quaternion b, float ofB)
    {
        if (Dot(a, b) < 0f) ofB = -ofB;
        return Normalize(new(a.x * ofA + b.x * ofB, a.y * ofA + b.y * ofB,
            a.z * ofA + b.z * ofB, a.w * ofA + b.w * ofB));
    }

    public readonly bool Equals(Quaternion other) =>
        (x, y, z, w) == (other.x, other.y, other.z, other.w);

    public override readonly bool Equals(object? other) => other is Quaternion q && Equals(q);
    public override readonly int GetHashCode() => (x, y, z, w).GetHashCode();
    public override readonly string ToString() => ToString(null);

    public readonly string ToString(string? format) => ToString(format, formatProvider: null);
    public readonly string ToString(string? format, IFormatProvider? formatProvider) =>
        StandIn.Tuples.Format("", format ?? "F5", x, y, z, w);
}
