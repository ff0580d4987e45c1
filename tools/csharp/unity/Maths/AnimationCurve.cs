// A curve through keyframes: between two keys, the cubic that has their values and their slopes.
using System;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine;

public enum WrapMode { Default = 0, Once = 1, Clamp = 1, Loop = 2, PingPong = 4, ClampForever = 8 }

/// <summary>Which of a key's two weights count.</summary>
public enum WeightedMode { None, In, Out, Both }

/// <summary>A weight is how far a tangent reaches, as a part of the time to the neighbouring key.</summary>
public record struct Keyframe(float time, float value, float inTangent = 0f, float outTangent = 0f)
{
    public Keyframe(float time, float value, float inTangent, float outTangent, float inWeight, float outWeight)
        : this(time, value, inTangent, outTangent) =>
        (this.inWeight, this.outWeight, weightedMode) = (inWeight, outWeight, WeightedMode.Both);

    public float inWeight { get; set; }
    public float outWeight { get; set; }
    public WeightedMode weightedMode { get; set; }

    internal readonly bool UsesInWeight => weightedMode is WeightedMode.In or WeightedMode.Both;
    internal readonly bool UsesOutWeight => weightedMode is WeightedMode.Out or WeightedMode.Both;
}

public class AnimationCurve
{
    readonly List<Keyframe> frames = [];

    public AnimationCurve() { }

    public AnimationCurve(params Keyframe[] keys) => this.keys = keys;

    public WrapMode preWrapMode { get; set; } = WrapMode.ClampForever;
    public WrapMode postWrapMode { get; set; } = WrapMode.ClampForever;
    public int length => frames.Count;
    public Keyframe this[int index] => frames[index];

    /// <summary>A copy, as in Unity, so each read allocates.</summary>
    public Keyframe[] keys
    {
        get => Meter.ArrayOf(frames);
        set
        {
            frames.Clear();
            foreach (Keyframe key in value) AddKey(key);
        }
    }

    public static AnimationCurve Constant(float timeStart, float timeEnd, float value) =>
        EaseInOut(timeStart, value, timeEnd, value);

    public static AnimationCurve EaseInOut(
        float timeStart, float valueStart, float timeEnd, float valueEnd) =>
        new(new Keyframe(timeStart, valueStart), new Keyframe(timeEnd, valueEnd));

    public static AnimationCurve Linear(
        float timeStart, float valueStart, float timeEnd, float valueEnd)
    {
        float slope = (valueEnd - valueStart) / (timeEnd - timeStart);
        return new(new Keyframe(timeStart, valueStart, 0f, slope), new(timeEnd, valueEnd, slope));
    }

    public int AddKey(float time, float value)
    {
        int index = AddKey(new Keyframe(time, value));
        if (index < 0) return index;
        int last = Math.Min(index + 1, length - 1);
        for (int near = Math.Max(index - 1, 0); near <= last; near++) SmoothTangents(near, 0f);
        return index;
    }

    /// <summary>
    /// Gives a key the slope from one neighbour to the other. Ignores the weight.
    /// </summary>
    public void SmoothTangents(int index, float weight)
    {
        Journal.Notice($"a curve's smoothed slopes are near Unity's, but not the same");
        Keyframe before = frames[Math.Max(index - 1, 0)];
        Keyframe after = frames[Math.Min(index + 1, length - 1)];
        float slope = length < 2 ? 0f : (after.value - before.value) / (after.time - before.time);
        frames[index] = frames[index] with { inTangent = slope, outTangent = slope };
    }

    /// <summary>Returns the key's index, or -1 if its time is taken.</summary>
    public int AddKey(Keyframe key)
    {
        int index = 0;
        while (index < length && frames[index].time < key.time) index++;
        if (index < length && frames[index].time == key.time) return -1;
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        frames.Insert(index, key);
        return index;
    }

    public void RemoveKey(int index) => frames.RemoveAt(index);

    /// <summary>If another key has the new time, this one stays at its old time.</summary>
    public int MoveKey(int index, Keyframe key)
    {
        float oldTime = frames[index].time;
        RemoveKey(index);
        return AddKey(key) is >= 0 and int moved ? moved : AddKey(key with { time = oldTime });
    }

    public float Evaluate(float time)
    {
        if (length < 2) return length == 0 ? 0f : frames[0].value;
        time = Wrap(time);
        int next = 1;
        while (next < length - 1 && frames[next].time <= time) next++;
        (Keyframe from, Keyframe to) = (frames[next - 1], frames[next]);
        if (time >= to.time) return to.value;
        if (float.IsInfinity(from.outTangent) || float.IsInfinity(to.inTangent)) return from.value;
        if (from.UsesOutWeight || to.UsesInWeight) return WeightedValue(from, to, time);

        float span = to.time - from.time, rise = to.value - from.value;
        float t = (time - from.time) / span;
        float leaving = from.outTangent * span, arriving = to.inTangent * span;
        float square = 3f * rise - 2f * leaving - arriving, cube = leaving + arriving - 2f * rise;
        return from.value + t * (leaving + t * (square + t * cube));
    }

    /// <summary>
    /// Time and value are both Bezier curves of one parameter, which is found by halving.
    /// </summary>
    static float WeightedValue(Keyframe from, Keyframe to, float time)
    {
        double leaving = from.UsesOutWeight ? Mathf.Clamp01(from.outWeight) : 1.0 / 3.0;
        double arriving = to.UsesInWeight ? Mathf.Clamp01(to.inWeight) : 1.0 / 3.0;
        double span = (double)to.time - from.time;
        double progress = ((double)time - from.time) / span;
        double parameter = 0.0;
        for (int halvings = 1; halvings <= 40; halvings++)
        {
            double further = parameter + 1.0 / (1L << halvings);
            if (Bezier(0.0, leaving, 1.0 - arriving, 1.0, further) <= progress) parameter = further;
        }
        return (float)Bezier(from.value, from.value + leaving * span * from.outTangent,
            to.value - arriving * span * to.inTangent, to.value, parameter);
    }

    static double Bezier(double start, double first, double second, double end, double t)
    {
        double rest = 1.0 - t;
        return rest * rest * (rest * start + 3.0 * t * first) + t * t * (3.0 * rest * second + t * end);
    }

    internal AnimationCurve Copy()
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        return new(keys) { preWrapMode = preWrapMode, postWrapMode = postWrapMode };
    }

    float Wrap(float time)
    {
        (float first, float last) = (frames[0].time, frames[^1].time);
        if (time >= first && time <= last) return time;
        return (time < first ? preWrapMode : postWrapMode) switch
        {
            WrapMode.Loop => first + Mathf.Repeat(time - first, last - first),
            WrapMode.PingPong => first + Mathf.PingPong(time - first, last - first),
            _ => Math.Clamp(time, first, last),
        };
    }
}
