// Pools that keep released objects for the next Get, the last one in being the first one out.
namespace UnityEngine.Pool;

public interface IObjectPool<T> where T : class
{
    int CountInactive { get; }

    T Get();
    PooledObject<T> Get(out T v);
    void Release(T element);
    void Clear();
}

/// <summary>Releases its object at the end of a `using`.</summary>
public readonly struct PooledObject<T>(T value, IObjectPool<T> pool) : IDisposable where T : class
{
    void IDisposable.Dispose() => pool.Release(value);
}

/// <summary>An object that is released into a full pool is destroyed.</summary>
public class ObjectPool<T> : IObjectPool<T>, IDisposable where T : class
{
    readonly List<T> idle;
    readonly Func<T> create;
    readonly Action<T>? onGet;
    readonly Action<T>? onRelease;
    readonly Action<T>? onDestroy;
    readonly bool refusesSecondRelease;
    readonly int mostIdle;

    /// <summary>How many objects Unity's pool could keep before it has to allocate.</summary>
    int room;

    public ObjectPool(Func<T> createFunc, Action<T>? actionOnGet = null,
        Action<T>? actionOnRelease = null, Action<T>? actionOnDestroy = null,
        bool collectionCheck = true, int defaultCapacity = 10, int maxSize = 10000)
    {
        create = createFunc ?? throw new ArgumentNullException(nameof(createFunc));
        mostIdle = maxSize > 0 ? maxSize : throw new ArgumentException("maxSize must be above 0");
        (onGet, onRelease, onDestroy) = (actionOnGet, actionOnRelease, actionOnDestroy);
        refusesSecondRelease = collectionCheck;
        Garbage.Note("new ObjectPool");
        room = defaultCapacity;
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        idle = new List<T>(defaultCapacity);
    }

    public int CountAll { get; private set; }
    public int CountInactive => idle.Count;
    public int CountActive => CountAll - CountInactive;

    public T Get()
    {
        T element;
        if (idle.Count > 0)
        {
            element = idle[^1];
            idle.RemoveAt(idle.Count - 1);
        }
        else
        {
            element = create();
            CountAll++;
        }
        onGet?.Invoke(element);
        return element;
    }

    public PooledObject<T> Get(out T v) => new(v = Get(), this);

    public void Release(T element)
    {
        for (int i = 0; refusesSecondRelease && i < idle.Count; i++)
        {
            if (ReferenceEquals(idle[i], element))
            {
                throw new InvalidOperationException("The object is in the pool already");
            }
        }

        onRelease?.Invoke(element);
        if (idle.Count == mostIdle)
        {
            CountAll--;
            onDestroy?.Invoke(element);
            return;
        }
        if (idle.Count == room) Garbage.Note("ObjectPool.Release");
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        idle.Add(element);
        room = this is LinkedPool<T> ? Math.Max(room, idle.Count) : idle.Capacity;
    }

    public void Clear()
    {
        foreach (T element in idle) onDestroy?.Invoke(element);
        idle.Clear();
        if (this is LinkedPool<T>) room = 0;
        CountAll = 0;
    }

    public void Dispose()
    {
        Clear();
        GC.SuppressFinalize(this);
    }
}

/// <summary>Unity's differs from ObjectPool only in that it keeps each object in a node, which it reuses.</summary>
public class LinkedPool<T>(Func<T> createFunc, Action<T>? actionOnGet = null,
    Action<T>? actionOnRelease = null, Action<T>? actionOnDestroy = null,
    bool collectionCheck = true, int maxSize = 10000)
    : ObjectPool<T>(createFunc, actionOnGet, actionOnRelease, actionOnDestroy, collectionCheck, 0, maxSize)
    where T : class;
