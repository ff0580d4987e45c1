// Where Unity would allocate something that the stand-in does not make, the stand-in says so here.
// Such a call has no size. It is kept apart from the objects that the Meter measures.
namespace StandIn;

internal static class Garbage
{
    /// <summary>Is given the name of the member, on the engine's account.</summary>
    public static Action<string>? Watcher { get; set; }

    /// <summary>The stand-in's own use of a member, which is on the engine's account, does not count.</summary>
    public static void Note(string member)
    {
        if (Watcher == null || !Meter.IsScriptRunning) return;
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        Watcher(member);
    }

    /// <summary>Returns the result, after Note.</summary>
    public static T Noted<T>(string member, T result)
    {
        Note(member);
        return result;
    }
}
