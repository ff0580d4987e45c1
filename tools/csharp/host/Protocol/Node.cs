// A JSON object that is put together before it is written, for replies that are trees.

namespace Host;

/// <summary>
/// A value is a string, a number, a bool, a Node, or a list of those. Null is left out.
/// </summary>
internal sealed class Node
{
    readonly List<KeyValuePair<string, object?>> entries = [];

    public object? this[string key]
    {
        get => entries.Find(entry => entry.Key == key).Value;
        set
        {
            entries.RemoveAll(entry => entry.Key == key);
            if (value != null) entries.Add(new(key, value));
        }
    }

    public void Send() => Replies.Send(Write(new Json(), this));

    public override string ToString() => Write(new Json(), this).Take();

    public void WriteTo(Json json) => Write(json, this);

    /// <summary>Writes any value that a Node can hold.</summary>
    public static Json Write(Json json, object? value)
    {
        switch (value)
        {
            case null: return json.Null();
            case Node node:
                json.BeginObject();
                foreach ((string key, object? part) in node.entries) Write(json.Key(key), part);
                return json.EndObject();
            case string text: return json.Value(text);
            case int number: return json.Value(number);
            case long number: return json.Value(number);
            case double number: return json.Value(number);
            case bool truth: return json.Value(truth);
            default:
                json.BeginArray();
                foreach (object? item in (IEnumerable)value) Write(json, item);
                return json.EndArray();
        }
    }
}
