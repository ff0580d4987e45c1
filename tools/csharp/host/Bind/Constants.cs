// A constant as text that reads back as the same value. Its type says how to read it.

namespace Host;

internal static class Constants
{
    /// <summary>A string is the numbers of its UTF-16 units, because JSON would lose half a pair.</summary>
    public static string Of(object? value) => value switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        float number => ExactText.Of(number),
        double number => ExactText.Of(number),
        char unit => Of((int)unit),
        string text => string.Join(' ', text.Select(unit => Of(unit))),
        Enum => Of(Convert.ToInt64(value, CultureInfo.InvariantCulture)),
        _ => Convert.ToString(value, CultureInfo.InvariantCulture)!,
    };
}
