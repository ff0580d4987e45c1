// Colours along a line.
using System.Linq;
using StandIn;

namespace UnityEngine;

public enum GradientMode { Blend, Fixed, PerceptualBlend }

public record struct GradientColorKey(Color color, float time);

public record struct GradientAlphaKey(float alpha, float time);

public class Gradient
{
    GradientColorKey[] colors = [new(Color.white, 0f), new(Color.white, 1f)];
    GradientAlphaKey[] alphas = [new(1f, 0f), new(1f, 1f)];

    public GradientMode mode { get; set; }

    /// <summary>A copy, as in Unity.</summary>
    public GradientColorKey[] colorKeys
    {
        get => [.. colors];
        set
        {
            using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
            colors = [.. value.OrderBy(key => key.time)];
        }
    }

    /// <summary>A copy, as in Unity.</summary>
    public GradientAlphaKey[] alphaKeys
    {
        get => [.. alphas];
        set
        {
            using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
            alphas = [.. value.OrderBy(key => key.time)];
        }
    }

    public void SetKeys(GradientColorKey[] colorKeys, GradientAlphaKey[] alphaKeys) =>
        (this.colorKeys, this.alphaKeys) = (colorKeys, alphaKeys);

    /// <summary>
    /// Each key in turn pulls the result towards itself, as far as time has come.
    /// </summary>
    public Color Evaluate(float time)
    {
        Color color = colors[0].color;
        for (int i = 1; i < colors.Length; i++)
        {
            float t = Progress(colors[i - 1].time, colors[i].time, time);
            color = mode == GradientMode.PerceptualBlend
                ? Oklab.Lerp(color, colors[i].color, t)
                : Color.Lerp(color, colors[i].color, t);
        }
        color.a = alphas[0].alpha;
        for (int i = 1; i < alphas.Length; i++)
        {
            float t = Progress(alphas[i - 1].time, alphas[i].time, time);
            color.a = Mathf.Lerp(color.a, alphas[i].alpha, t);
        }
        return color;
    }

    /// <summary>The two can share their arrays, which are replaced and never written to.</summary>
    internal Gradient Copy()
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        return (Gradient)MemberwiseClone();
    }

    /// <summary>Without blending, a key's value holds from just after the key before it.</summary>
    float Progress(float from, float to, float time)
    {
        if (mode != GradientMode.Fixed && from != to) return Mathf.InverseLerp(from, to, time);
        return time > from ? 1f : 0f;
    }
}
