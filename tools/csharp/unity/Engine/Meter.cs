// A runtime can tell what a thread has allocated, but not who asked for it. So exactly one account
// is open at any time, and whenever control passes between the script and the engine, what was
// allocated since the last such moment goes to the account that was open.
using System;
using System.Runtime.CompilerServices;

namespace StandIn;

internal static class Meter
{
    /// <summary>Bookkeeping, which is not reported.</summary>
    public const int Engine = -2;

    /// <summary>
    /// Script code outside any MoveNext. Accounts from 0 up are the frame's steps.
    /// </summary>
    public const int Script = -1;

    static int open = Engine;

    public static IHeapWatch Heap { get; set; } = new ByteCounter();

    /// <summary>While the account Script is open: the callback that runs, such as Update.</summary>
    public static string? Callback { get; private set; }

    public static bool IsScriptRunning => open != Engine;

    public readonly struct Scope(int previous, string? callback) : IDisposable
    {
        public void Dispose() => Charge(previous, callback);
    }

    /// <summary>Opens an account until the scope is disposed.</summary>
    public static Scope Charge(int account, string? callback = null)
    {
        if (World.Observer == null) return new(Engine, null);

        var previous = new Scope(open, Callback);
        int closed = open;
        open = Engine;
        if (closed != Engine) Heap.Stop(closed);
        (open, Callback) = (account, callback);
        if (account != Engine) Heap.Start();
        return previous;
    }

    /// <summary>
    /// Charges for an object that the engine made, by reflection, for the script. Reflection makes
    /// other garbage too, so it runs on the engine's account, and the script pays for a blank twin.
    /// </summary>
    public static void ChargeFor(object made)
    {
        Type type;
        using (Charge(Engine))
        {
            type = made.GetType();
            GC.KeepAlive(RuntimeHelpers.GetUninitializedObject(type)); // Fills a cache.
        }
        GC.KeepAlive(RuntimeHelpers.GetUninitializedObject(type));
    }

    /// <summary>A new array on the open account, even if it is empty, as Unity's searches give.</summary>
    public static T[] ArrayOf<T>(System.Collections.Generic.List<T> found)
    {
        var array = new T[found.Count];
        found.CopyTo(array);
        return array;
    }

    /// <summary>The heap bytes of one instance of a class, or of one box of a struct.</summary>
    public static long SizeOf(Type type) =>
        BytesOf(() => RuntimeHelpers.GetUninitializedObject(type));

    /// <summary>
    /// The bytes that a call allocates, once the runtime's caches for it are warm.
    /// </summary>
    public static long BytesOf(Func<object> make)
    {
        object warm = make();
        long before = GC.GetAllocatedBytesForCurrentThread();
        object measured = make();
        long after = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(warm);
        GC.KeepAlive(measured);
        return after - before;
    }
}
