// The shortest text that reads back as the same number. .NET writes every number so. Mono rounds
// to 7 or 15 digits and drops the sign of zero, which a script should see and a trace should not.
using System;
using System.Globalization;

namespace StandIn;

internal static class ExactText
{
    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

#if MONO
    public static string Of(float number) => Shortest(number, 7, 9, read => (float)read);

    public static string Of(double number) => Shortest(number, 15, 17, read => read);

    /// <summary>Tries more and more digits, until narrowing what is read gives the number.</summary>
    static string Shortest(double number, int fewest, int most, Func<double, double> narrow)
    {
        if (number == 0) return 1 / number < 0 ? "-0" : "0";
        if (!double.IsFinite(number)) return number.ToString(Invariant);
        for (int digits = fewest; ; digits++)
        {
            string text = number.ToString("G" + digits, Invariant);
            bool isRead = double.TryParse(text, NumberStyles.Float, Invariant, out double read);
            if (digits < most && !(isRead && narrow(read) == number)) continue;

            // "G7" writes 1E+07, where .NET has an exponent only for more digits than it may need.
            bool isLong = Math.Abs(number) >= 1 && Math.Abs(number) < Math.Pow(10, most);
            return isLong && text.Contains('E') ? WithoutExponent(text) : text;
        }
    }

    static string WithoutExponent(string text) =>
        decimal.Parse(text, NumberStyles.Float, Invariant).ToString(Invariant);
#else
    public static string Of(float number) => number.ToString(Invariant);

    public static string Of(double number) => number.ToString(Invariant);
#endif
}
