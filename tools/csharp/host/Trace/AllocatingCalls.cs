// The calls that a script makes while running, of members that allocate in Unity where the stand-in
// does not. Each is counted, and the stack tells which line made it.
using System.Diagnostics;

namespace Host;

internal sealed class AllocatingCalls(ScriptAssembly assembly)
{
    /// <summary>Reading the stack is slow. Past either limit, a member's calls are counted without a line.</summary>
    const int MostPlacedInAFrame = 100;
    const int MostPlacedInARun = 5000;

    readonly record struct Key(string Member, SourcePlace? Place);

    readonly Dictionary<Key, long> counts = [];
    readonly Dictionary<string, (int Frame, int InFrame, int InRun)> placed = [];
    readonly Dictionary<(MethodBase Method, int Offset), SourcePlace?> places = [];

    /// <summary>Frame 1 holds the start, which no budget covers.</summary>
    public void Add(string member)
    {
        if (Clock.Frame <= 1) return;
        var key = new Key(member, MayPlace(member) ? CallingLine() : null);
        counts[key] = counts.GetValueOrDefault(key) + 1;
    }

    /// <summary>The most frequent comes first, and those without a line come last.</summary>
    public IEnumerable<Node> ToNodes() =>
        from call in counts
        let place = call.Key.Place
        orderby place == null, call.Value descending
        select new Node
        {
            ["member"] = call.Key.Member,
            ["count"] = call.Value,
            ["path"] = place?.File,
            ["line"] = place?.Line,
            ["method"] = place?.Method,
        };

    bool MayPlace(string member)
    {
        (int frame, int inFrame, int inRun) = placed.GetValueOrDefault(member);
        if (frame != Clock.Frame) inFrame = 0;
        if (inFrame == MostPlacedInAFrame || inRun == MostPlacedInARun) return false;
        placed[member] = (Clock.Frame, inFrame + 1, inRun + 1);
        return true;
    }

    SourcePlace? CallingLine()
    {
        foreach (StackFrame frame in new StackTrace(fNeedFileInfo: false).GetFrames())
        {
            if (frame.GetMethod() is not { } method || method.Module != assembly.Assembly.ManifestModule) continue;
            int offset = frame.GetILOffset();
            if (!places.TryGetValue((method, offset), out SourcePlace? place))
            {
                places[(method, offset)] = place = assembly.Statements(method).Count > 0 ? assembly.PlaceOf(method, offset) : null;
            }
            if (place != null) return place;
        }
        return null;
    }
}
