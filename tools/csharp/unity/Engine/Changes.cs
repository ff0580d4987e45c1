// The objects that may have changed since the trace last looked, so that it need not look at all of
// them in every frame. The list runs through the objects themselves: adding to it allocates
// nothing that a script could be charged for.
namespace StandIn;

internal static class Changes
{
    static GameObject? newest;

    /// <summary>Whether an object was destroyed or renamed. Either can renumber its namesakes.</summary>
    public static bool AreNamesStale { get; set; }

    public static void Note(GameObject changed)
    {
        if (changed.IsNoted || World.Observer == null) return;
        (changed.IsNoted, changed.NotedBefore, newest) = (true, newest, changed);
    }

    /// <summary>Gives them in the order in which they were first noted, and forgets them.</summary>
    public static List<GameObject> Take()
    {
        List<GameObject> all = [];
        for (; newest is not null; newest = newest.NotedBefore)
        {
            newest.IsNoted = false;
            all.Add(newest);
        }
        all.Reverse();
        AreNamesStale = false;
        return all;
    }
}
