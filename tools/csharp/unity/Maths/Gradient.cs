// Colours along a line.
using System.Linq;
using StandIn;

namespace UnityEngine;

public enum GradientMode { Blend, Fixed }

public record struct GradientColorKey(Color color, float time);

public record struct GradientAlphaKey(float alpha, float time);

public class Gradient
{
    public GradientMode mode { get; set; }

    public GradientColorKey[] colorKeys
    {
        get;
        set
        {
            using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
            field = [.. value.OrderBy(key => key.time)];
        }
    } = [new(Color.white, 0f)];

    public GradientAlphaKey[] alphaKeys
    {
        get;
        set
        {
            using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
            field = [.. value.OrderBy(key => key.time)];
        }
    } = [new(1f, 0f)];

    public void SetKeys(GradientColorKey[] colorKeys, GradientAlphaKey[] alphaKeys) =>
        (this.colorKeys, this.alphaKeys) = (colorKeys, alphaKeys);

    /// <summary>
    /// Each key in turn pulls the result towards itself, as far as time has come.
    /// </summary>
    public Color Evaluate(float time)
    {
        Color color = colorKeys[0].color;
        for (int i = 1; i < colorKeys.Length; i++)
        {
            float t = Progress(colorKeys[i - 1].time, colorKeys[i].time, time);
            color = Color.Lerp(color, colorKeys[i].color, t);
        }
        color.a = alphaKeys[0].alpha;
        for (int i = 1; i < alphaKeys.Length; i++)
        {
            float t = Progress(alphaKeys[i - 1].time, alphaKeys[i].time, time);
            color.a = Mathf.Lerp(color.a, alphaKeys[i].alpha, t);
        }
        return color;
    }

    /// <summary>Without blending, a key's value holds from just after the key before it.</summary>
    float Progress(float from, float to, float time)
    {
        if (mode == GradientMode.Blend && from != to) return Mathf.InverseLerp(from, to, time);
        return time > from ? 1f : 0f;
    }
}
