// As much of .NET's PriorityQueue as the stand-in uses, for Mono: a binary heap in a list.
#if MONO
namespace System.Collections.Generic;

internal sealed class PriorityQueue<TElement, TPriority> where TPriority : IComparable<TPriority>
{
    readonly List<(TElement Element, TPriority Priority)> heap = [];

    public int Count => heap.Count;

    public IEnumerable<(TElement Element, TPriority Priority)> UnorderedItems => heap;

    public void Clear() => heap.Clear();

    public void Enqueue(TElement element, TPriority priority)
    {
        heap.Add((element, priority));
        for (int at = Count - 1; at > 0 && Precedes(at, (at - 1) / 2); at = (at - 1) / 2)
        {
            Swap(at, (at - 1) / 2);
        }
    }

    public void EnqueueRange(IEnumerable<(TElement, TPriority)> items)
    {
        foreach ((TElement element, TPriority priority) in items) Enqueue(element, priority);
    }

    public bool TryPeek(out TElement element, out TPriority priority)
    {
        (element, priority) = Count > 0 ? heap[0] : default;
        return Count > 0;
    }

    public TElement Dequeue()
    {
        TElement first = heap[0].Element;
        Swap(0, Count - 1);
        heap.RemoveAt(Count - 1);
        for (int at = 0, child = 1; child < Count; at = child, child = 2 * at + 1)
        {
            if (child + 1 < Count && Precedes(child + 1, child)) child++;
            if (!Precedes(child, at)) break;
            Swap(at, child);
        }
        return first;
    }

    bool Precedes(int a, int b) => heap[a].Priority.CompareTo(heap[b].Priority) < 0;

    void Swap(int a, int b) => (heap[a], heap[b]) = (heap[b], heap[a]);
}
#endif
