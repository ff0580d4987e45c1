// A JSON object that is put together before it is written.

namespace Host;

/// <summary>A value is anything that Json.Of takes. A key whose value is null is left out.</summary>
internal sealed class Node
{
    public List<KeyValuePair<string, object?>> Entries { get; } = [];

    public object? this[string key]
    {
        get => Entries.Find(entry => entry.Key == key).Value;
        set
        {
            Entries.RemoveAll(entry => entry.Key == key);
            if (value != null) Entries.Add(new(key, value));
        }
    }

    public Node With(string key, object? value)
    {
        this[key] = value;
        return this;
    }

    public void Send() => Replies.Send(Json.Of(this));
}
