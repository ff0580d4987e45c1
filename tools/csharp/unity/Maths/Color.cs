// A colour as four floats, which are not clamped, and the same as four bytes.
using System;

namespace UnityEngine;

[Serializable]
public struct Color(float r, float g, float b, float a) : IEquatable<Color>, IFormattable
{
    public float r = r;
    public float g = g;
    public float b = b;
    public float a = a;

    public Color(float r, float g, float b) : this(r, g, b, 1f) { }

    public static Color white => new(1f, 1f, 1f);
    public static Color black => new(0f, 0f, 0f);
    public static Color clear => new(0f, 0f, 0f, 0f);
    public static Color gray => new(0.5f, 0.5f, 0.5f);
    public static Color grey => gray;
    public static Color red => new(1f, 0f, 0f);
    public static Color green => new(0f, 1f, 0f);
    public static Color blue => new(0f, 0f, 1f);
    public static Color cyan => new(0f, 1f, 1f);
    public static Color magenta => new(1f, 0f, 1f);
    public static Color yellow => new Color32(255, 235, 4, 255);

    public readonly float grayscale => 0.299f * r + 0.587f * g + 0.114f * b;
    public readonly float maxColorComponent => Mathf.Max(r, Mathf.Max(g, b));

    public readonly Color linear => new(
        Mathf.GammaToLinearSpace(r), Mathf.GammaToLinearSpace(g), Mathf.GammaToLinearSpace(b), a);

    public readonly Color gamma => new(
        Mathf.LinearToGammaSpace(r), Mathf.LinearToGammaSpace(g), Mathf.LinearToGammaSpace(b), a);

    public float this[int index]
    {
        readonly get => index switch
        {
            0 => r, 1 => g, 2 => b, 3 => a, _ => throw new IndexOutOfRangeException(),
        };
        set => this = index switch
        {
            0 => new(value, g, b, a), 1 => new(r, value, b, a),
            2 => new(r, g, value, a), 3 => new(r, g, b, value),
            _ => throw new IndexOutOfRangeException(),
        };
    }

    public static implicit operator Vector4(Color c) => new(c.r, c.g, c.b, c.a);
    public static implicit operator Color(Vector4 v) => new(v.x, v.y, v.z, v.w);

    public static Color operator +(Color a, Color b) => (Vector4)a + (Vector4)b;
    public static Color operator -(Color a, Color b) => (Vector4)a - (Vector4)b;
    public static Color operator *(Color a, float b) => (Vector4)a * b;
    public static Color operator *(float b, Color a) => (Vector4)a * b;
    public static Color operator /(Color a, float b) => (Vector4)a / b;
    public static bool operator ==(Color a, Color b) => (Vector4)a == (Vector4)b;
    public static bool operator !=(Color a, Color b) => !(a == b);

    public static Color operator *(Color a, Color b) =>
        new(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);

    public static Color Lerp(Color a, Color b, float t) => a + (b - a) * Mathf.Clamp01(t);

    public static Color LerpUnclamped(Color a, Color b, float t) => a + (b - a) * t;

    public static Color HSVToRGB(float H, float S, float V) => HSVToRGB(H, S, V, hdr: true);

    public static Color HSVToRGB(float H, float S, float V, bool hdr)
    {
        return new(Channel(5f), Channel(3f), Channel(1f));

        float Channel(float offset)
        {
            float sector = Mathf.Repeat(offset + H * 6f, 6f);
            float channel = V - V * S * Mathf.Clamp01(Mathf.Min(sector, 4f - sector));
            return hdr ? channel : Mathf.Clamp01(channel);
        }
    }

    public static void RGBToHSV(Color rgbColor, out float H, out float S, out float V)
    {
        (float r, float g, float b) = (rgbColor.r, rgbColor.g, rgbColor.b);
        V = rgbColor.maxColorComponent;
        float chroma = V - Mathf.Min(r, Mathf.Min(g, b));
        S = V == 0f ? 0f : chroma / V;
        float sector = chroma == 0f ? 0f
            : V == r ? (g - b) / chroma
            : V == g ? (b - r) / chroma + 2f
            : (r - g) / chroma + 4f;
        H = Mathf.Repeat(sector / 6f, 1f);
    }

    public readonly bool Equals(Color other) =>
        (r, g, b, a) == (other.r, other.g, other.b, other.a);

    public override readonly bool Equals(object? other) => other is Color c && Equals(c);
    public override readonly int GetHashCode() => (r, g, b, a).GetHashCode();
    public override readonly string ToString() => ToString(null);

    public readonly string ToString(string? format) => ToString(format, formatProvider: null);
    public readonly string ToString(string? format, IFormatProvider? formatProvider) =>
        StandIn.Tuples.Format("RGBA", format ?? "F3", r, g, b, a);
}

[Serializable]
public struct Color32(byte r, byte g, byte b, byte a)
{
    public byte r = r;
    public byte g = g;
    public byte b = b;
    public byte a = a;

    public static implicit operator Color(Color32 c) =>
        new(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);

    public static implicit operator Color32(Color c) =>
        new(ToByte(c.r), ToByte(c.g), ToByte(c.b), ToByte(c.a));

    public static Color32 Lerp(Color32 a, Color32 b, float t) =>
        LerpUnclamped(a, b, Mathf.Clamp01(t));

    public static Color32 LerpUnclamped(Color32 a, Color32 b, float t) => new(
        (byte)Mathf.LerpUnclamped(a.r, b.r, t), (byte)Mathf.LerpUnclamped(a.g, b.g, t),
        (byte)Mathf.LerpUnclamped(a.b, b.b, t), (byte)Mathf.LerpUnclamped(a.a, b.a, t));

    public override readonly string ToString() => $"RGBA({r}, {g}, {b}, {a})";

    static byte ToByte(float channel) => (byte)Mathf.Round(Mathf.Clamp01(channel) * 255f);
}
