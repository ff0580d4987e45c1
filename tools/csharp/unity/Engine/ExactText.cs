// Numbers to text and back, the same on both runtimes. .NET writes the shortest text that reads
// back as the same number. Mono rounds to 7 or 15 digits and drops the sign of zero, which a script
// should see and a trace should not. So on Mono these are the C library's conversions.
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace StandIn;

internal static class ExactText
{
    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

#if MONO
    public static string Of(float number) => Shortest(number, 6, 9, text => ReadFloat(text));

    public static string Of(double number) => Shortest(number, 15, 17, ReadDouble);

    public static float? ReadFloat(string text) => (float?)Read(text, isFloat: true);

    public static double? ReadDouble(string text) => Read(text, isFloat: false);

    /// <summary>Tries more and more digits, until the text reads back as the number.</summary>
    static string Shortest(double number, int fewest, int most, Func<string, double?> read)
    {
        if (!double.IsFinite(number)) return number.ToString(Invariant);
        var bytes = new byte[32];
        string text = "";
        for (int digits = fewest; digits <= most && read(text) != number; digits++)
        {
            byte[] format = Encoding.ASCII.GetBytes($"%.{digits}G\0");
            int length = strfromd(bytes, bytes.Length, format, number);
            text = Encoding.ASCII.GetString(bytes, 0, length);
        }

        // C writes 1E+07, where .NET has an exponent only for more digits than it may need.
        return text.Contains("E+") && Math.Abs(number) < Math.Pow(10, most)
            ? decimal.Parse(text, NumberStyles.Float, Invariant).ToString(Invariant)
            : text;
    }

    static unsafe double? Read(string text, bool isFloat)
    {
        if (text.IndexOfAny(['x', 'X', '(']) >= 0) return null; // C also reads 0x1p3 and nan(1).
        fixed (byte* start = Encoding.ASCII.GetBytes(text.Trim() + '\0'))
        {
            double number = isFloat ? strtof(start, out byte* end) : strtod(start, out end);
            return end != start && *end == 0 ? number : null;
        }
    }

    [DllImport("libc.so.6")]
    static extern int strfromd(byte[] text, nint size, byte[] format, double number);

    [DllImport("libc.so.6")]
    static extern unsafe float strtof(byte* text, out byte* end);

    [DllImport("libc.so.6")]
    static extern unsafe double strtod(byte* text, out byte* end);
#else
    public static string Of(float number) => number.ToString(Invariant);

    public static string Of(double number) => number.ToString(Invariant);

    public static float? ReadFloat(string text) =>
        float.TryParse(text, NumberStyles.Float, Invariant, out float number) ? number : null;

    public static double? ReadDouble(string text) =>
        double.TryParse(text, NumberStyles.Float, Invariant, out double number) ? number : null;
#endif
}
