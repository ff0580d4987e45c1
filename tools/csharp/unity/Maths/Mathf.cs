// Float maths. Anything transcendental is computed in double and rounded once, as in Unity.
using System;

namespace UnityEngine;

public partial struct Mathf
{
    public const float PI = (float)Math.PI;
    public const float Infinity = float.PositiveInfinity;
    public const float NegativeInfinity = float.NegativeInfinity;
    public const float Deg2Rad = (float)(Math.PI / 180.0);
    public const float Rad2Deg = (float)(180.0 / Math.PI);
    public const float Epsilon = float.Epsilon;

    public static float Sin(float f) => (float)Math.Sin(f);
    public static float Cos(float f) => (float)Math.Cos(f);
    public static float Tan(float f) => (float)Math.Tan(f);
    public static float Asin(float f) => (float)Math.Asin(f);
    public static float Acos(float f) => (float)Math.Acos(f);
    public static float Atan(float f) => (float)Math.Atan(f);
    public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    public static float Sqrt(float f) => (float)Math.Sqrt(f);
    public static float Pow(float f, float p) => (float)Math.Pow(f, p);
    public static float Exp(float power) => (float)Math.Exp(power);
    public static float Log(float f) => (float)Math.Log(f);
    public static float Log(float f, float p) => (float)Math.Log(f, p);
    public static float Log10(float f) => (float)Math.Log10(f);

    public static float Abs(float f) => Math.Abs(f);
    public static int Abs(int value) => Math.Abs(value);

    /// <summary>Zero counts as positive.</summary>
    public static float Sign(float f) => f >= 0f ? 1f : -1f;

    public static float Floor(float f) => MathF.Floor(f);
    public static float Ceil(float f) => MathF.Ceiling(f);

    /// <summary>Halves go to the even neighbour. Mono's MathF.Round would round 0.49999997 up.</summary>
    public static float Round(float f) => (float)Math.Round((double)f);
    public static int FloorToInt(float f) => (int)Floor(f);
    public static int CeilToInt(float f) => (int)Ceil(f);
    public static int RoundToInt(float f) => (int)Round(f);

    public static float Min(float a, float b) => a < b ? a : b;
    public static float Max(float a, float b) => a > b ? a : b;
    public static int Min(int a, int b) => Math.Min(a, b);
    public static int Max(int a, int b) => Math.Max(a, b);

    public static float Min(params float[] values)
    {
        float best = values.Length == 0 ? 0 : values[0];
        foreach (float value in values) best = Min(value, best);
        return best;
    }

    public static float Max(params float[] values)
    {
        float best = values.Length == 0 ? 0 : values[0];
        foreach (float value in values) best = Max(value, best);
        return best;
    }

    public static int Min(params int[] values)
    {
        int best = values.Length == 0 ? 0 : values[0];
        foreach (int value in values) best = Min(value, best);
        return best;
    }

    public static int Max(params int[] values)
    {
        int best = values.Length == 0 ? 0 : values[0];
        foreach (int value in values) best = Max(value, best);
        return best;
    }

    public static float Clamp(float value, float min, float max) =>
        value < min ? min : value > max ? max : value;

    public static int Clamp(int value, int min, int max) =>
        value < min ? min : value > max ? max : value;

    public static float Clamp01(float value) => Clamp(value, 0f, 1f);

    public static float Lerp(float a, float b, float t) => LerpUnclamped(a, b, Clamp01(t));

    public static float LerpUnclamped(float a, float b, float t) => a + (b - a) * t;

    public static float LerpAngle(float a, float b, float t) => a + DeltaAngle(a, b) * Clamp01(t);

    public static float InverseLerp(float a, float b, float value) =>
        a == b ? 0f : Clamp01((value - a) / (b - a));

    public static float MoveTowards(float current, float target, float maxDelta) =>
        Abs(target - current) <= maxDelta ? target : current + Sign(target - current) * maxDelta;

    public static float MoveTowardsAngle(float current, float target, float maxDelta)
    {
        float turn = DeltaAngle(current, target);
        return Abs(turn) <= maxDelta ? target : current + Sign(turn) * maxDelta;
    }

    public static float SmoothStep(float from, float to, float t)
    {
        t = Clamp01(t);
        float s = -2f * t * t * t + 3f * t * t;
        return to * s + from * (1f - s);
    }

    public static float Repeat(float t, float length) =>
        Clamp(t - Floor(t / length) * length, 0f, length);

    public static float PingPong(float t, float length) =>
        length - Abs(Repeat(t, 2f * length) - length);

    /// <summary>The shortest turn from one angle to the other, in degrees.</summary>
    public static float DeltaAngle(float current, float target)
    {
        float turn = Repeat(target - current, 360f);
        return turn > 180f ? turn - 360f : turn;
    }

    // The sRGB transfer function, and its inverse.
    public static float GammaToLinearSpace(float value) =>
        value <= 0.04045f ? value / 12.92f : Pow((value + 0.055f) / 1.055f, 2.4f);

    public static float LinearToGammaSpace(float value) =>
        value <= 0.0031308f ? value * 12.92f : 1.055f * Pow(value, 1f / 2.4f) - 0.055f;

    /// <summary>Equal to about six significant digits.</summary>
    public static bool Approximately(float a, float b) =>
        a == b || Abs(a - b) < 1e-6f * Max(Abs(a), Abs(b));
}
