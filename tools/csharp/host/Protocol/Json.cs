// A small JSON writer. The library's refuses NaN and lone surrogates, which scripts do produce, and
// writes negative zero as "-0", which a reader takes for an integer and so loses the sign.

namespace Host;

/// <summary>A value that has been written as JSON, so that it no longer changes with its object.</summary>
internal sealed record Json(string Text)
{
    /// <summary>The value is null, a string, a number, a bool, a Json, a Node, or a list or dictionary of those.</summary>
    public static Json Of(object? value) => value as Json ?? new(Write(new StringBuilder(), value).ToString());

    static StringBuilder Write(StringBuilder text, object? value) => value switch
    {
        Json written => text.Append(written.Text),
        string words => WriteString(text, words),
        float or double => text.Append(AsNumber(Constants.Of(value))),
        null or IConvertible => text.Append(Constants.Of(value)),
        KeyValuePair<string, object?> entry => Write(WriteString(text, entry.Key).Append(':'), entry.Value),
        Node node => WriteAll(text, '{', node.Entries, '}'),
        Dictionary<string, object?> map => WriteAll(text, '{', map, '}'),
        _ => WriteAll(text, '[', (IEnumerable)value, ']'),
    };

    static StringBuilder WriteAll(StringBuilder text, char opener, IEnumerable items, char closer)
    {
        int start = text.Append(opener).Length;
        foreach (object? item in items) Write(text.Length > start ? text.Append(',') : text, item);
        return text.Append(closer);
    }

    static StringBuilder WriteString(StringBuilder text, string words)
    {
        text.Append('"');
        foreach (char c in words)
        {
            if (c is '"' or '\\') text.Append('\\').Append(c);
            else if (c < ' ') text.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
            else text.Append(c); // Encoding as UTF-8 turns a lone surrogate into U+FFFD.
        }
        return text.Append('"');
    }

    static string AsNumber(string shortest) =>
        shortest is "NaN" or "Infinity" or "-Infinity" ? $"\"{shortest}\"" : shortest == "-0" ? "-0.0" : shortest;
}
