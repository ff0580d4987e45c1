// A point or a direction. Operations are per component and in float, in the order written, because
// traces are compared bit for bit.
using System;

namespace UnityEngine;

[Serializable]
public partial struct Vector3(float x, float y, float z) : IEquatable<Vector3>, IFormattable
{
    public const float kEpsilon = 1e-5f;

    public float x = x;
    public float y = y;
    public float z = z;

    public Vector3(float x, float y) : this(x, y, 0f) { }

    public static Vector3 zero => new(0f, 0f, 0f);
    public static Vector3 one => new(1f, 1f, 1f);
    public static Vector3 right => new(1f, 0f, 0f);
    public static Vector3 left => new(-1f, 0f, 0f);
    public static Vector3 up => new(0f, 1f, 0f);
    public static Vector3 down => new(0f, -1f, 0f);
    public static Vector3 forward => new(0f, 0f, 1f);
    public static Vector3 back => new(0f, 0f, -1f);
    public static Vector3 positiveInfinity => one * float.PositiveInfinity;
    public static Vector3 negativeInfinity => one * float.NegativeInfinity;

    public readonly float sqrMagnitude => Dot(this, this);
    public readonly float magnitude => Mathf.Sqrt(sqrMagnitude);
    public readonly Vector3 normalized => magnitude > kEpsilon ? this / magnitude : zero;

    public float this[int index]
    {
        readonly get => index switch
        {
            0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException(),
        };
        set => this = index switch
        {
            0 => new(value, y, z), 1 => new(x, value, z), 2 => new(x, y, value),
            _ => throw new IndexOutOfRangeException(),
        };
    }

    public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
    public static Vector3 operator -(Vector3 a) => new(-a.x, -a.y, -a.z);
    public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
    public static Vector3 operator *(float d, Vector3 a) => a * d;
    public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);

    /// <summary>Approximate, unlike Equals.</summary>
    public static bool operator ==(Vector3 a, Vector3 b) =>
        (a - b).sqrMagnitude < kEpsilon * kEpsilon;

    public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

    public void Set(float newX, float newY, float newZ) => this = new(newX, newY, newZ);
    public void Normalize() => this = normalized;
    public void Scale(Vector3 scale) => this = Scale(this, scale);

    public static Vector3 Normalize(Vector3 value) => value.normalized;
    public static float Magnitude(Vector3 vector) => vector.magnitude;
    public static float SqrMagnitude(Vector3 vector) => vector.sqrMagnitude;
    public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
    public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
    public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);

    public static Vector3 Cross(Vector3 a, Vector3 b) =>
        new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

    public static Vector3 Min(Vector3 a, Vector3 b) =>
        new(Mathf.Min(a.x, b.x), Mathf.Min(a.y, b.y), Mathf.Min(a.z, b.z));

    public static Vector3 Max(Vector3 a, Vector3 b) =>
        new(Mathf.Max(a.x, b.x), Mathf.Max(a.y, b.y), Mathf.Max(a.z, b.z));

    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp01(t);

    public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + (b - a) * t;

    public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
    {
        Vector3 gap = target - current;
        float distance = gap.magnitude;
        if (distance == 0f || distance <= maxDistanceDelta) return target;
        return current + gap / distance * maxDistanceDelta;
    }

    public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) =>
        vector.magnitude > maxLength ? vector.normalized * maxLength : vector;

    public static Vector3 Project(Vector3 vector, Vector3 onNormal) =>
        onNormal.normalized * Dot(vector, onNormal.normalized);

    public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) =>
        vector - Project(vector, planeNormal);

    public static Vector3 Reflect(Vector3 inDirection, Vector3 inNormal) =>
        inDirection - inNormal * (2f * Dot(inDirection, inNormal));

    public static float Angle(Vector3 from, Vector3 to) =>
        Mathf.Atan2(Cross(from, to).magnitude, Dot(from, to)) * Mathf.Rad2Deg;

    public static float SignedAngle(Vector3 from, Vector3 to, Vector3 axis) =>
        Angle(from, to) * Mathf.Sign(Dot(axis, Cross(from, to)));

    public static Vector3 Slerp(Vector3 a, Vector3 b, float t) =>
        SlerpUnclamped(a, b, Mathf.Clamp01(t));

    public static Vector3 SlerpUnclamped(Vector3 a, Vector3 b, float t)
    {
        if (a == zero || b == zero) return LerpUnclamped(a, b, t);
        Quaternion turn = Quaternion.AngleAxis(Angle(a, b) * t, AxisBetween(a, b));
        return turn * a.normalized * Mathf.LerpUnclamped(a.magnitude, b.magnitude, t);
    }

    public static Vector3 RotateTowards(
        Vector3 current, Vector3 target, float maxRadiansDelta, float maxMagnitudeDelta)
    {
        if (current == zero || target == zero)
        {
            return MoveTowards(current, target, maxMagnitudeDelta);
        }
        float apart = Angle(current, target);
        float angle = Mathf.Clamp(maxRadiansDelta * Mathf.Rad2Deg, apart - 180f, apart);
        float length = Mathf.MoveTowards(current.magnitude, target.magnitude, maxMagnitudeDelta);
        Quaternion turn = Quaternion.AngleAxis(angle, AxisBetween(current, target));
        return turn * current.normalized * length;
    }

    /// <summary>The axis that turns one into the other; any perpendicular, if parallel.</summary>
    internal static Vector3 AxisBetween(Vector3 from, Vector3 to)
    {
        Vector3 axis = Cross(from.normalized, to.normalized);
        if (axis == zero) axis = Cross(from.normalized, right);
        return axis == zero ? up : axis.normalized;
    }

    public readonly bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
    public override readonly bool Equals(object? other) => other is Vector3 v && Equals(v);
    public override readonly int GetHashCode() => (x, y, z).GetHashCode();
    public override readonly string ToString() => ToString(null);

    public readonly string ToString(string? format) => ToString(format, formatProvider: null);
    public readonly string ToString(string? format, IFormatProvider? formatProvider) =>
        StandIn.Tuples.Format("", format ?? "F2", x, y, z);
}
