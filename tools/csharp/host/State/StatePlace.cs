// One place in the scripts' state, such as "stops[2].delay", and what was last recorded of it. Places
// are kept from frame to frame, so that looking at one that has not changed makes no text.

namespace Host;

internal sealed class StatePlace(string path, int depth = 0)
{
    List<StatePlace>? items;
    Dictionary<string, StatePlace>? members;

    public string Path => path;
    public int Depth => depth;

    /// <summary>Null, a plain value or a Summary. It has a meaning only while IsRecorded.</summary>
    public object? Value { get; set; }

    public bool IsRecorded { get; set; }

    /// <summary>The number of the last walk that came here.</summary>
    public int SeenIn { get; set; }

    /// <summary>Items must be asked for in the order of their indices.</summary>
    public StatePlace Of(Part part)
    {
        if (part.Name is not { } name)
        {
            items ??= [];
            if (part.Index == items.Count) items.Add(new($"{path}[{part.Index}]", depth + 1));
            return items[part.Index];
        }
        members ??= [];
        return members.TryGetValue(name, out StatePlace? member) ? member : members[name] = new($"{path}.{name}", depth + 1);
    }
}
