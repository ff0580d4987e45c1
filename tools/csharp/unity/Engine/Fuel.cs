// A limit on the work that a script may do. Made-up arguments can send code into an endless loop or
// recursion. A count ends that within milliseconds, and at the same point on every machine.
namespace StandIn;

/// <summary>It is public so that a script's assembly can call it, and is no part of Unity's API.</summary>
public static class Fuel
{
    const int CallsInATank = 50_000;
    const int BytesInATank = 4 << 20;

    /// <summary>Null while there is no limit.</summary>
    static int? callsLeft;
    static long lastByte;

    internal static bool HasRunOut { get; private set; }

    /// <summary>Null takes the limit away.</summary>
    internal static void Fill(int? tanks)
    {
        callsLeft = tanks * CallsInATank;
        lastByte = GC.GetAllocatedBytesForCurrentThread() + (tanks ?? 0) * BytesInATank;
        HasRunOut = false;
    }

    /// <summary>Once it has thrown it always does, so a loop cannot go on by catching that.</summary>
    public static void Spend()
    {
        if (callsLeft == null) return;
        HasRunOut |= --callsLeft < 0 || GC.GetAllocatedBytesForCurrentThread() > lastByte
            || !RuntimeHelpers.TryEnsureSufficientExecutionStack();
        if (HasRunOut) throw new TimeoutException("the code did too much work without a yield");
    }
}
