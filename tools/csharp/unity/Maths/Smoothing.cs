// SmoothDamp and PerlinNoise. Unity documents what they do but not their arithmetic, so these
// behave alike and give other numbers, and each says so in a notice.
using StandIn;

namespace UnityEngine;

public partial struct Mathf
{
    public static float SmoothDamp(float current, float target, ref float currentVelocity,
        float smoothTime, float maxSpeed = Infinity, float? deltaTime = null)
    {
        Vector3 velocity = Vector3.right * currentVelocity;
        Vector3 next = Vector3.SmoothDamp(Vector3.right * current, Vector3.right * target,
            ref velocity, smoothTime, maxSpeed, deltaTime);
        currentVelocity = velocity.x;
        return next.x;
    }

    public static float SmoothDampAngle(float current, float target, ref float currentVelocity,
        float smoothTime, float maxSpeed = Infinity, float? deltaTime = null) =>
        SmoothDamp(current, current + DeltaAngle(current, target), ref currentVelocity,
            smoothTime, maxSpeed, deltaTime);

    public static float PerlinNoise1D(float x) => PerlinNoise(x, 0f);

    /// <summary>
    /// Gradient noise from 0 to 1: a slope at each lattice point, blended between.
    /// </summary>
    public static float PerlinNoise(float x, float y)
    {
        Journal.Notice($"PerlinNoise is smooth noise like Unity's, but with other values");
        (int column, int row) = (FloorToInt(x), FloorToInt(y));
        return 0.5f + 0.7f * SmoothStep(Across(row), Across(row + 1), y - row);

        float Across(int atRow) =>
            SmoothStep(Slope(column, atRow), Slope(column + 1, atRow), x - column);

        float Slope(int atColumn, int atRow)
        {
            uint hash = (uint)atColumn * 0x9E3779B1 + (uint)atRow * 0x85EBCA77 + 1;
            hash = (hash ^ (hash >> 15)) * 0xC2B2AE3D;
            float angle = (hash >> 8) * (2f * PI / (1 << 24));
            return Cos(angle) * (x - atColumn) + Sin(angle) * (y - atRow);
        }
    }
}

public partial struct Vector3
{
    /// <summary>The exact motion of a critically damped spring, kept from overshooting.</summary>
    public static Vector3 SmoothDamp(Vector3 current, Vector3 target, ref Vector3 currentVelocity,
        float smoothTime, float maxSpeed = Mathf.Infinity, float? deltaTime = null)
    {
        Journal.Notice($"SmoothDamp is an exact damped spring, a little unlike Unity's");
        float dt = deltaTime ?? Time.deltaTime;
        smoothTime = Mathf.Max(smoothTime, kEpsilon);
        float stiffness = 2f / smoothTime;

        // With x the offset from rest, x(t) = (x0 + (v0 + k x0) t) exp(-k t).
        Vector3 offset = ClampMagnitude(current - target, maxSpeed * smoothTime);
        Vector3 drift = currentVelocity + offset * stiffness;
        float decay = Mathf.Exp(-stiffness * dt);
        Vector3 newOffset = (offset + drift * dt) * decay;
        Vector3 next = current - offset + newOffset;

        bool hasOvershot = Dot(current - target, next - target) < 0f;
        currentVelocity = hasOvershot ? zero : drift * decay - newOffset * stiffness;
        return hasOvershot ? target : next;
    }
}

public partial struct Vector2
{
    public static Vector2 SmoothDamp(Vector2 current, Vector2 target, ref Vector2 currentVelocity,
        float smoothTime, float maxSpeed = Mathf.Infinity, float? deltaTime = null)
    {
        Vector3 velocity = currentVelocity;
        Vector3 next =
            Vector3.SmoothDamp(current, target, ref velocity, smoothTime, maxSpeed, deltaTime);
        currentVelocity = velocity;
        return next;
    }
}
