// Simulated time. Totals are doubles and each frame's step is a float, as in Unity, so a wait
// takes the number of frames that it takes there, rounding included.
using System;

namespace StandIn;

internal static class Clock
{
    public const float MaximumDelta = 1f / 3f;
    const float DefaultFixedStep = 0.02f;

    static float frameScale;

    public static int Frame { get; private set; }
    public static double Time { get; private set; }
    public static double UnscaledTime { get; private set; }
    public static double FixedTime { get; private set; }
    public static float Delta { get; private set; }
    public static float UnscaledDelta { get; private set; }
    public static float FixedStep { get; set; }

    /// <summary>Read once, as a frame begins, so a change applies from the next frame.</summary>
    public static float Scale { get; set; }

    /// <summary>The real time that a fixed step of this frame stands for.</summary>
    public static float UnscaledFixedStep => frameScale > 0f ? FixedStep / frameScale : FixedStep;

    public static void Reset(float scale)
    {
        Frame = 0;
        Time = UnscaledTime = FixedTime = 0.0;
        Delta = UnscaledDelta = 0f;
        FixedStep = DefaultFixedStep;
        Scale = frameScale = scale;
    }

    public static void BeginFrame(float dt)
    {
        Frame++;
        frameScale = Scale;
        UnscaledDelta = dt;
        UnscaledTime += dt;
        Delta = Math.Min(dt, MaximumDelta) * Scale;
        Time += Delta;
    }

    public static bool TryBeginFixedStep()
    {
        if (!(Time >= FixedTime + FixedStep)) return false;
        FixedTime += FixedStep;
        return true;
    }
}
