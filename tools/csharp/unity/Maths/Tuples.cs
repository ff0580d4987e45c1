// The text form that vectors, quaternions and colours share: "(1.00, 2.00)".
using System;
using System.Globalization;

namespace StandIn;

internal static class Tuples
{
    /// <summary>Allocates only the result, since the bytes are charged to the script.</summary>
    public static string Format(string prefix, string format, params ReadOnlySpan<float> parts)
    {
        var text = new System.Runtime.CompilerServices.DefaultInterpolatedStringHandler(
            0, 0, CultureInfo.InvariantCulture, stackalloc char[256]);
        text.AppendLiteral(prefix);
        for (int i = 0; i < parts.Length; i++)
        {
            text.AppendLiteral(i == 0 ? "(" : ", ");
            text.AppendFormatted(parts[i], format);
        }
        text.AppendLiteral(")");
        return text.ToStringAndClear();
    }
}
