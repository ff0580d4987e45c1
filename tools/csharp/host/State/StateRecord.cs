// Records all that the scripts hold, as paths with values: "prices.Count" is 3, and "prices[0]" is 1.
// After each frame it walks from every root, and writes the places that have changed.
// tools/entry/state_record.hpp does the same for a port.

namespace Host;

internal sealed class StateRecord(Anatomy anatomy)
{
    /// <summary>The word with which --ignore accepts a gap in what a script holds.</summary>
    public const string Aspect = "fields";

    /// <summary>Under one root. Each frame pays for these.</summary>
    public const int MostValues = 10_000;
    const int MostDepth = 100;
    const int MostChangesInARun = 1_000_000;

    /// <summary>A frame has the plain value of an own field under another key, so that is not repeated.</summary>
    sealed record Root(StatePlace Place, Type Declared, Func<object?> Read, bool IsOwnField);

    readonly SortedDictionary<string, Root> roots = new(StringComparer.Ordinal);
    readonly Dictionary<object, string> firstPaths = new(ReferenceEqualityComparer.Instance);
    readonly List<StatePlace> recorded = [];
    readonly List<Node> atStart = [];
    int walk;
    int changesInRun;

    /// <summary>Whether the last Write had a new plain value.</summary>
    public bool HasChanged { get; private set; }

    /// <summary>Gives the name back, for NoteStart.</summary>
    public string Add(string name, Type declared, Func<object?> read, bool isOwnField = false)
    {
        roots[name] = new(roots.GetValueOrDefault(name)?.Place ?? new StatePlace(name), declared, read, isOwnField);
        return name;
    }

    /// <summary>Records what these roots hold now as their first values, which are no work of the script's.</summary>
    public void NoteStart(IEnumerable<string> names)
    {
        firstPaths.Clear();
        foreach (string name in names.OrderBy(name => name, StringComparer.Ordinal)) Walk(roots[name], atStart);
    }

    /// <summary>Writes the keys "state_at_start" and "state", if they have anything.</summary>
    public void Write(Node frame)
    {
        List<Node> changes = [];
        HasChanged = false;
        walk++;
        firstPaths.Clear();
        if (changesInRun <= MostChangesInARun)
        {
            foreach (Root root in roots.Values) Walk(root, changes);
        }
        else
        {
            Replies.NotRecorded($"its state is not recorded after {MostChangesInARun:N0} changes", Aspect);
        }
        foreach (StatePlace gone in recorded.Where(place => place.SeenIn != walk))
        {
            (gone.Value, gone.IsRecorded) = (null, false);
            changes.Add(new Node { ["path"] = gone.Path });
        }
        recorded.RemoveAll(place => !place.IsRecorded);
        if (atStart.Count > 0) frame["state_at_start"] = Json.Of(atStart);
        if (changes.Count > 0) frame["state"] = changes;
        atStart.Clear();
    }

    /// <summary>Breadth first, so an object is opened at its shortest path. It is opened once, so a ring ends.</summary>
    void Walk(Root root, List<Node> changes)
    {
        object? whole = root.Read();
        if (root.IsOwnField && (whole == null || whole is string || (root.Declared.IsValueType && Anatomy.IsPlain(whole)))) return;

        var opened = new HashSet<object>(ReferenceEqualityComparer.Instance);
        var pending = new Queue<(StatePlace, object?, Type)>([(root.Place, whole, root.Declared)]);
        int count = 0;
        while (pending.TryDequeue(out (StatePlace, object?, Type) next))
        {
            (StatePlace place, object? value, Type declared) = next;
            if (value == null || Anatomy.IsPlain(value))
            {
                Note(place, value is StringBuilder text ? text.ToString() : value, changes);
                continue;
            }

            Summary summary = anatomy.SummaryOf(value, declared);
            bool hasIdentity = anatomy.HasIdentity(value);
            if (hasIdentity && !firstPaths.TryAdd(value, place.Path)) summary = summary with { SameAs = firstPaths[value] };
            Note(place, summary, changes);
            if (Anatomy.IsUnreadable(value))
            {
                Replies.NotRecorded($"what the {summary.What} in {root.Place.Path} holds is not recorded", Aspect);
            }
            if (hasIdentity && !opened.Add(value)) continue;

            foreach (Part part in anatomy.PartsOf(value))
            {
                if (place.Depth == MostDepth || ++count > MostValues)
                {
                    string limit = place.Depth == MostDepth ? $"more than {MostDepth} levels deep" : $"beyond its first {MostValues:N0} values";
                    Replies.NotRecorded($"what {root.Place.Path} holds {limit} is not recorded", Aspect);
                    break;
                }
                pending.Enqueue((place.Of(part), part.Value, part.Declared));
            }
        }
    }

    void Note(StatePlace place, object? value, List<Node> changes)
    {
        place.SeenIn = walk;
        if (place.IsRecorded && IsSame(place.Value, value)) return;
        if (!place.IsRecorded) recorded.Add(place);
        (place.Value, place.IsRecorded) = (value, true);
        changesInRun++;
        HasChanged |= value is not (null or Summary);
        object shown = value is Summary summary
            ? new Node { ["type"] = summary.What, ["same_as"] = summary.SameAs, ["lambda"] = summary.Lambda }
            : Values.ToJson(value, value?.GetType() ?? typeof(object));
        changes.Add(new Node { ["path"] = place.Path, ["value"] = shown });
    }

    /// <summary>Floats must have the same bits: Equals takes -0 for 0.</summary>
    static bool IsSame(object? a, object? b) => (a, b) switch
    {
        (null, _) or (_, null) => a == b,
        (float x, float y) => BitConverter.SingleToInt32Bits(x) == BitConverter.SingleToInt32Bits(y),
        (double x, double y) => BitConverter.DoubleToInt64Bits(x) == BitConverter.DoubleToInt64Bits(y),
        (ValueType and not IConvertible, _) => a.GetType() == b.GetType() && GivenValues.PartsOf(a)!
            .Select(BitConverter.SingleToInt32Bits).SequenceEqual(GivenValues.PartsOf(b)!.Select(BitConverter.SingleToInt32Bits)),
        _ => a.Equals(b),
    };
}
