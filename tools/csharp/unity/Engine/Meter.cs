// .NET counts the bytes that a thread has allocated, but not who asked for them. So exactly one
// account is open at any time, and whenever control passes between the script and the engine, the
// bytes since the last such moment go to the account that was open.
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
    static long mark;

    public readonly struct Scope(int previous) : IDisposable
    {
        public void Dispose() => Switch(previous);
    }

    /// <summary>Opens an account until the scope is disposed.</summary>
    public static Scope Charge(int account) => new(Switch(account));

    /// <summary>
    /// Charges for an object that the engine made, by reflection, for the script.
    /// </summary>
    public static void ChargeFor(object made)
    {
        int account = open;
        using Scope bookkeeping = Charge(Engine);
        if (account != Engine) World.Observer?.Allocated(account, SizeOf(made.GetType()));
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

    static int Switch(int account)
    {
        if (World.Observer is not { } observer) return Engine;

        int previous = open;
        long bytes = GC.GetAllocatedBytesForCurrentThread() - mark;
        if (previous != Engine && bytes > 0) observer.Allocated(previous, bytes);
        open = account;
        mark = GC.GetAllocatedBytesForCurrentThread();
        return previous;
    }
}
