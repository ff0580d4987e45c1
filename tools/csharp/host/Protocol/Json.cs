// A small JSON writer. The library's refuses NaN and lone surrogates, which scripts do produce, and
// writes negative zero as "-0", which a reader takes for an integer and so loses the sign.
using System;
using System.Globalization;
using System.Text;
using StandIn;

namespace Host;

internal sealed class Json
{
    readonly StringBuilder text = new();

    public bool IsEmpty => text.Length == 0;

    public Json BeginObject() => Raw("{");
    public Json BeginArray() => Raw("[");
    public Json EndObject() => Close('}');
    public Json EndArray() => Close(']');
    public Json Key(string key) => Value(key).Close(':');

    public Json Value(bool value) => Raw(value ? "true" : "false");
    public Json Value(long value) => Raw(value.ToString(CultureInfo.InvariantCulture));
    public Json Value(float value) => Number(value, ExactText.Of(value));
    public Json Value(double value) => Number(value, ExactText.Of(value));
    public Json Null() => Raw("null");

    public Json Value(string? value)
    {
        if (value == null) return Null();
        Raw("\"");
        foreach (char c in value)
        {
            if (c is '"' or '\\') text.Append('\\').Append(c);
            else if (c < ' ') text.Append("\\u").Append(((int)c).ToString("x4"));
            else text.Append(c); // Encoding as UTF-8 turns a lone surrogate into U+FFFD.
        }
        return Close('"');
    }

    public Json Floats(params ReadOnlySpan<float> values)
    {
        BeginArray();
        foreach (float value in values) Value(value);
        return EndArray();
    }

    /// <summary>Adds text that is JSON already, after a comma if one is due.</summary>
    public Json Raw(string json)
    {
        if (json.Length > 0 && !IsEmpty && text[^1] is not ('{' or '[' or ':')) text.Append(',');
        text.Append(json);
        return this;
    }

    /// <summary>Returns what was written, and starts again.</summary>
    public string Take()
    {
        string json = text.ToString();
        text.Clear();
        return json;
    }

    Json Number(double value, string shortest) =>
        !double.IsFinite(value) ? Value(shortest) : Raw(shortest == "-0" ? "-0.0" : shortest);

    Json Close(char closer)
    {
        text.Append(closer);
        return this;
    }
}
