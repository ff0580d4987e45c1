// Where suspended coroutines sit. A queue is emptied into a batch before the batch runs, so a
// coroutine that yields again lands in the next batch. Stopping removes nothing: the handle goes
// stale, and is skipped when its turn comes.
using System.Collections.Generic;
using System.Linq;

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
