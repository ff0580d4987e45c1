// How the Meter learns what was allocated. Any runtime can count bytes. On Mono the host puts the
// profiler in the counter's place, which sees each object.
namespace StandIn;

internal interface IHeapWatch
{
    void Start();

    /// <summary>Reports all that this thread has allocated since Start.</summary>
    void Stop(int account);
}

internal sealed class ByteCounter : IHeapWatch
{
    long atStart;

    public void Start() => atStart = GC.GetAllocatedBytesForCurrentThread();

    public void Stop(int account)
    {
        long bytes = GC.GetAllocatedBytesForCurrentThread() - atStart;
        if (bytes > 0) World.Observer?.Allocated(account, bytes);
    }
}
