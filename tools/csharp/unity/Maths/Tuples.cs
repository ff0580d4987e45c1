// The text form that vectors, quaternions and colours share: "(1.00, 2.00)".
using System;
using System.Globalization;
using System.Text;

namespace StandIn;

internal static class Tuples
{
    /// <summary>Only the result is charged to the script.</summary>
    public static string Format(string prefix, string format, params ReadOnlySpan<float> parts)
    {
        StringBuilder text;
        using (Meter.Charge(Meter.Engine))
        {
            text = new StringBuilder(prefix);
            for (int i = 0; i < parts.Length; i++)
            {
                text.Append(i == 0 ? "(" : ", ").Append(format == "R"
                    ? ExactText.Of(parts[i])
                    : parts[i].ToString(format, CultureInfo.InvariantCulture));
            }
            text.Append(')');
        }
        return text.ToString();
    }
}
