// One pool for each type, which every script shares.
namespace UnityEngine.Pool;

public static class GenericPool<T> where T : class, new()
{
    static readonly ObjectPool<T> pool = SharedPools.Make<T>(null);

    public static T Get() => pool.Get();
    public static PooledObject<T> Get(out T value) => pool.Get(out value);
    public static void Release(T toRelease) => pool.Release(toRelease);
}

/// <summary>A collection is emptied when it is released.</summary>
public class CollectionPool<TCollection, TItem> where TCollection : class, ICollection<TItem>, new()
{
    static readonly ObjectPool<TCollection> pool = SharedPools.Make<TCollection>(static items => items.Clear());

    public static TCollection Get() => pool.Get();
    public static PooledObject<TCollection> Get(out TCollection value) => pool.Get(out value);
    public static void Release(TCollection toRelease) => pool.Release(toRelease);
}

public class ListPool<T> : CollectionPool<List<T>, T>;

public class HashSetPool<T> : CollectionPool<HashSet<T>, T>;

public class DictionaryPool<TKey, TValue>
    : CollectionPool<Dictionary<TKey, TValue>, KeyValuePair<TKey, TValue>> where TKey : notnull;

internal static class SharedPools
{
    public static ObjectPool<T> Make<T>(Action<T>? onRelease) where T : class, new()
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        return new ObjectPool<T>(static () => new T(), actionOnRelease: onRelease);
    }
}
