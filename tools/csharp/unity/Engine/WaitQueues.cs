// Where suspended coroutines sit. A queue is emptied into a batch before the batch runs, so a
// coroutine that yields again lands in the next batch. Stopping removes nothing: the handle goes
// stale, and is skipped when its turn comes.
namespace StandIn;

internal sealed class WaitQueue
{
    List<Handle> waiting = [];
    List<Handle> batch = [];

    public void Add(Handle handle) => waiting.Add(handle);

    /// <summary>Everything added so far, in order. The list is good until the next call.</summary>
    public List<Handle> TakeBatch()
    {
        batch.Clear();
        (waiting, batch) = (batch, waiting);
        return batch;
    }

    public void Clear()
    {
        waiting.Clear();
        batch.Clear();
    }
}

/// <summary>Sleepers by deadline; ties in the order in which they yielded.</summary>
internal sealed class TimerQueue
{
    readonly PriorityQueue<Handle, (double Deadline, long Order)> heap = new();
    long added;

    public int Count => heap.Count;

    public void Add(Handle handle, double deadline) => heap.Enqueue(handle, (deadline, added++));

    public void MoveMatured(double now, List<Handle> batch)
    {
        while (heap.TryPeek(out _, out var next) && next.Deadline <= now) batch.Add(heap.Dequeue());
    }

    /// <summary>Without this, stopped sleepers with far deadlines would pile up for ever.</summary>
    public void DropStale(RoutinePool pool)
    {
        var live = heap.UnorderedItems.Where(timer => pool.Find(timer.Element) != null).ToList();
        heap.Clear();
        heap.EnqueueRange(live);
    }

    public void Clear() => heap.Clear();
}
