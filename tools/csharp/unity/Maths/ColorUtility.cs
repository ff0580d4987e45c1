// Colours as text.
using System;
using System.Globalization;

namespace UnityEngine;

public static class ColorUtility
{
    public static string ToHtmlStringRGB(Color color) => Hex(color, withAlpha: false);

    public static string ToHtmlStringRGBA(Color color) => Hex(color, withAlpha: true);

    /// <summary>#RGB, #RGBA, #RRGGBB, #RRGGBBAA, or a colour's name.</summary>
    public static bool TryParseHtmlString(string htmlString, out Color color)
    {
        using StandIn.Meter.Scope bookkeeping = StandIn.Meter.Charge(StandIn.Meter.Engine);
        Color? parsed = htmlString.ToLowerInvariant() switch
        {
            "white" => Color.white, "black" => Color.black, "clear" => Color.clear,
            "red" => Color.red, "green" => Color.green, "blue" => Color.blue,
            "cyan" => Color.cyan, "magenta" => Color.magenta, "yellow" => Color.yellow,
            "gray" or "grey" => Color.gray,
            "aqua" => FromHex("00ffff"), "brown" => FromHex("a52a2a"),
            "darkblue" => FromHex("00008b"), "fuchsia" => FromHex("ff00ff"),
            "lightblue" => FromHex("add8e6"), "lime" => FromHex("00ff00"),
            "maroon" => FromHex("800000"), "navy" => FromHex("000080"),
            "olive" => FromHex("808000"), "orange" => FromHex("ffa500"),
            "purple" => FromHex("800080"), "silver" => FromHex("c0c0c0"),
            "teal" => FromHex("008080"),
            ['#', ..] => FromHex(htmlString.AsSpan(1)),
            _ => null,
        };
        color = parsed ?? Color.white;
        return parsed != null;
    }

    static string Hex(Color32 c, bool withAlpha) =>
        withAlpha ? $"{c.r:X2}{c.g:X2}{c.b:X2}{c.a:X2}" : $"{c.r:X2}{c.g:X2}{c.b:X2}";

    static Color? FromHex(ReadOnlySpan<char> digits)
    {
        if (digits.Length is not (3 or 4 or 6 or 8)) return null;
        int width = digits.Length > 4 ? 2 : 1;
        Color color = Color.white;
        for (int i = 0; i * width < digits.Length; i++)
        {
            ReadOnlySpan<char> part = digits.Slice(i * width, width);
            if (!byte.TryParse(part, NumberStyles.AllowHexSpecifier, null, out byte b)) return null;
            color[i] = b / (width == 2 ? 255f : 15f);
        }
        return color;
    }
}
