// Four floats. Effect scripts meet it as a shader value, or as a colour in disguise.
using System;

namespace UnityEngine;

[Serializable]
public struct Vector4(float x, float y, float z = 0f, float w = 0f) : IFormattable
{
    public float x = x;
    public float y = y;
    public float z = z;
    public float w = w;

    public static Vector4 zero => default;
    public static Vector4 one => new(1f, 1f, 1f, 1f);

    public readonly float sqrMagnitude => x * x + y * y + z * z + w * w;
    public readonly float magnitude => Mathf.Sqrt(sqrMagnitude);

    public static implicit operator Vector4(Vector2 v) => new(v.x, v.y);
    public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z);
    public static implicit operator Vector2(Vector4 v) => new(v.x, v.y);
    public static implicit operator Vector3(Vector4 v) => new(v.x, v.y, v.z);

    public static Vector4 operator +(Vector4 a, Vector4 b) =>
        new(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);

    public static Vector4 operator -(Vector4 a, Vector4 b) =>
        new(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);

    public static Vector4 operator *(Vector4 a, float d) => new(a.x * d, a.y * d, a.z * d, a.w * d);
    public static Vector4 operator *(float d, Vector4 a) => a * d;
    public static Vector4 operator /(Vector4 a, float d) => new(a.x / d, a.y / d, a.z / d, a.w / d);

    public static bool operator ==(Vector4 a, Vector4 b) =>
        (a - b).sqrMagnitude < Vector3.kEpsilon * Vector3.kEpsilon;

    public static bool operator !=(Vector4 a, Vector4 b) => !(a == b);

    public static float Distance(Vector4 a, Vector4 b) => (a - b).magnitude;
    public static Vector4 Lerp(Vector4 a, Vector4 b, float t) => a + (b - a) * Mathf.Clamp01(t);

    public static Vector4 MoveTowards(Vector4 current, Vector4 target, float maxDistanceDelta)
    {
        float distance = Distance(current, target);
        if (distance == 0f || distance <= maxDistanceDelta) return target;
        return current + (target - current) / distance * maxDistanceDelta;
    }

    public override readonly bool Equals(object? other) =>
        other is Vector4 v && (x, y, z, w) == (v.x, v.y, v.z, v.w);

    public override readonly int GetHashCode() => (x, y, z, w).GetHashCode();
    public override readonly string ToString() => ToString(null);

    public readonly string ToString(string? format) => ToString(format, formatProvider: null);
    public readonly string ToString(string? format, IFormatProvider? formatProvider) =>
        StandIn.Tuples.Format("", format ?? "F2", x, y, z, w);
}
