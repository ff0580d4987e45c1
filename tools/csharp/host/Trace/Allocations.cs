// What the script allocated in one frame. Mono reports each object. .NET reports only bytes, which
// are added up for each step and each callback.

namespace Host;

/// <summary>A line of a script, and the name that its author gave to the method there.</summary>
internal sealed record SourcePlace(string File, int Line, string Method);

/// <summary>
/// What is known of an object. Use is "yield", "format", "append" or "LINQ", if it was made for one
/// of those. A modelled object is one that the stand-in makes because Unity would.
/// </summary>
internal sealed record Origin(
    string Kind, string Type, SourcePlace? Place, string? Use, bool IsModelled);

/// <summary>Callbacks are named only if they are the user's: the catalog's just start it.</summary>
internal sealed class Allocations(bool namesCallbacks)
{
    /// <summary>Past either limit, a step's objects with one origin share an entry.</summary>
    const int MostSingleInAFrame = 1000;
    const int MostSingleInARun = 100_000;

    readonly record struct Key(int Account, string? Callback, Origin? Origin);

    sealed class Entry(Key key, int length)
    {
        public Key Key { get; } = key;
        public int Length { get; } = length;
        public long Count { get; set; }
        public long Bytes { get; set; }
    }

    readonly List<Entry> entries = [];
    readonly Dictionary<Key, Entry> shared = [];
    int singleInRun;

    public void AddBytes(int account, long bytes) =>
        SharedEntry(KeyFor(account, null)).Bytes += bytes;

    /// <summary>The length is that of a string, and otherwise -1.</summary>
    public void AddObjects(int account, Origin origin, long count, long bytes, int length)
    {
        Key key = KeyFor(account, origin);
        bool isSingle =
            count == 1 && entries.Count < MostSingleInAFrame && singleInRun < MostSingleInARun;
        if (isSingle) singleInRun++;
        Entry entry = isSingle ? NewEntry(key, length) : SharedEntry(key);
        entry.Count += count;
        entry.Bytes += bytes;
    }

    /// <summary>Writes the frame's list, and forgets it.</summary>
    public void Write(Json json)
    {
        json.BeginArray();
        foreach (Entry entry in entries)
        {
            json.BeginObject().Key("cause").Value("managed").Key("bytes").Value(entry.Bytes);
            if (entry.Key.Account != Meter.Script) json.Key("step").Value(entry.Key.Account);
            if (entry.Key.Callback is { } callback) json.Key("callback").Value(callback);
            if (entry.Key.Origin is { } origin) WriteObject(json, entry, origin);
            json.EndObject();
        }
        json.EndArray();
        entries.Clear();
        shared.Clear();
    }

    static void WriteObject(Json json, Entry entry, Origin origin)
    {
        json.Key("kind").Value(origin.Kind)
            .Key("type").Value(entry.Length < 0 ? origin.Type : $"string({entry.Length})");
        if (entry.Count > 1) json.Key("count").Value(entry.Count);
        if (origin.Place is { } place)
        {
            json.Key("path").Value(place.File).Key("line").Value(place.Line)
                .Key("method").Value(place.Method);
        }
        if (origin.Use != null) json.Key("for").Value(origin.Use);
        if (origin.IsModelled) json.Key("modelled").Value(true);
    }

    Key KeyFor(int account, Origin? origin) =>
        new(account, namesCallbacks ? Meter.Callback : null, origin);

    Entry SharedEntry(Key key) =>
        shared.TryGetValue(key, out Entry? entry) ? entry : shared[key] = NewEntry(key, length: -1);

    Entry NewEntry(Key key, int length)
    {
        entries.Add(new Entry(key, length));
        return entries[^1];
    }
}
