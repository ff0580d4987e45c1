// A Vector3 without z. Each converts silently to the other, and the harder functions use that.
using System;

namespace UnityEngine;

[Serializable]
public partial struct Vector2(float x, float y) : IEquatable<Vector2>, IFormattable
{
    public float x = x;
    public float y = y;

    public static Vector2 zero => new(0f, 0f);
    public static Vector2 one => new(1f, 1f);
    public static Vector2 right => new(1f, 0f);
    public static Vector2 left => new(-1f, 0f);
    public static Vector2 up => new(0f, 1f);
    public static Vector2 down => new(0f, -1f);
    public static Vector2 positiveInfinity => one * float.PositiveInfinity;
    public static Vector2 negativeInfinity => one * float.NegativeInfinity;

    public readonly float sqrMagnitude => Dot(this, this);
    public readonly float magnitude => Mathf.Sqrt(sqrMagnitude);
    public readonly Vector2 normalized => Vector3.Normalize(this);

    public float this[int index]
    {
        readonly get => index switch { 0 => x, 1 => y, _ => throw new IndexOutOfRangeException() };
        set => this = index switch
        {
            0 => new(value, y), 1 => new(x, value), _ => throw new IndexOutOfRangeException(),
        };
    }

    public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
    public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0f);

    public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);
    public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);
    public static Vector2 operator *(Vector2 a, Vector2 b) => new(a.x * b.x, a.y * b.y);
    public static Vector2 operator /(Vector2 a, Vector2 b) => new(a.x / b.x, a.y / b.y);
    public static Vector2 operator -(Vector2 a) => new(-a.x, -a.y);
    public static Vector2 operator *(Vector2 a, float d) => new(a.x * d, a.y * d);
    public static Vector2 operator *(float d, Vector2 a) => a * d;
    public static Vector2 operator /(Vector2 a, float d) => new(a.x / d, a.y / d);
    public static bool operator ==(Vector2 a, Vector2 b) => (Vector3)a == (Vector3)b;
    public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);

    public void Set(float newX, float newY) => this = new(newX, newY);
    public void Normalize() => this = normalized;
    public void Scale(Vector2 scale) => this *= scale;

    public static float Dot(Vector2 a, Vector2 b) => a.x * b.x + a.y * b.y;
    public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
    public static float SqrMagnitude(Vector2 a) => a.sqrMagnitude;
    public static Vector2 Scale(Vector2 a, Vector2 b) => a * b;
    public static Vector2 Min(Vector2 a, Vector2 b) => Vector3.Min(a, b);
    public static Vector2 Max(Vector2 a, Vector2 b) => Vector3.Max(a, b);
    public static Vector2 Perpendicular(Vector2 inDirection) => new(-inDirection.y, inDirection.x);
    public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => a + (b - a) * Mathf.Clamp01(t);
    public static Vector2 LerpUnclamped(Vector2 a, Vector2 b, float t) => a + (b - a) * t;
    public static float Angle(Vector2 from, Vector2 to) => Vector3.Angle(from, to);

    public static float SignedAngle(Vector2 from, Vector2 to) =>
        Vector3.SignedAngle(from, to, Vector3.forward);

    public static Vector2 MoveTowards(Vector2 current, Vector2 target, float maxDistanceDelta) =>
        Vector3.MoveTowards(current, target, maxDistanceDelta);

    public static Vector2 ClampMagnitude(Vector2 vector, float maxLength) =>
        Vector3.ClampMagnitude(vector, maxLength);

    public static Vector2 Reflect(Vector2 inDirection, Vector2 inNormal) =>
        Vector3.Reflect(inDirection, inNormal);

    public readonly bool Equals(Vector2 other) => x == other.x && y == other.y;
    public override readonly bool Equals(object? other) => other is Vector2 v && Equals(v);
    public override readonly int GetHashCode() => (x, y).GetHashCode();
    public override readonly string ToString() => ToString(null);

    public readonly string ToString(string? format) => ToString(format, formatProvider: null);
    public readonly string ToString(string? format, IFormatProvider? formatProvider) =>
        StandIn.Tuples.Format("", format ?? "F2", x, y);
}
