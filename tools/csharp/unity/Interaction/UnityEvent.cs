// Events that the inspector can wire up. Those listeners are unknown here, so each Invoke is logged
// under the name of its field; listeners that a script adds are called as usual.
using StandIn;

namespace UnityEngine.Events;

public delegate void UnityAction();
public delegate void UnityAction<in T0>(T0 arg0);
public delegate void UnityAction<in T0, in T1>(T0 arg0, T1 arg1);
public delegate void UnityAction<in T0, in T1, in T2>(T0 arg0, T1 arg1, T2 arg2);

public abstract class UnityEventBase
{
    internal string Name = "UnityEvent";

    internal System.Delegate? Listeners;

    /// <summary>Unity's has lists of listeners from the start.</summary>
    protected UnityEventBase() => Garbage.Note("new UnityEvent");

    public void RemoveAllListeners() => Listeners = null;

    public int GetPersistentEventCount() => Journal.Assume("GetPersistentEventCount", 0);

    private protected void Add(System.Delegate call)
    {
        Garbage.Note("UnityEvent.AddListener");
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        Listeners = System.Delegate.Combine(Listeners, call);
    }

    private protected void Remove(System.Delegate call)
    {
        Garbage.Note("UnityEvent.RemoveListener");
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        Listeners = System.Delegate.RemoveAll(Listeners, call);
    }
}

public class UnityEvent : UnityEventBase
{
    public void AddListener(UnityAction call) => Add(call);
    public void RemoveListener(UnityAction call) => Remove(call);

    public void Invoke()
    {
        Journal.Log($"{Name}.Invoke()");
        ((UnityAction?)Listeners)?.Invoke();
    }
}

public class UnityEvent<T0> : UnityEventBase
{
    public void AddListener(UnityAction<T0> call) => Add(call);
    public void RemoveListener(UnityAction<T0> call) => Remove(call);

    public void Invoke(T0 arg0)
    {
        Journal.Log($"{Name}.Invoke({arg0:q})");
        Notify(arg0);
    }

    /// <summary>For a control, whose change is in the log already.</summary>
    internal void Notify(T0 arg0) => ((UnityAction<T0>?)Listeners)?.Invoke(arg0);
}

public class UnityEvent<T0, T1> : UnityEventBase
{
    public void AddListener(UnityAction<T0, T1> call) => Add(call);
    public void RemoveListener(UnityAction<T0, T1> call) => Remove(call);

    public void Invoke(T0 arg0, T1 arg1)
    {
        Journal.Log($"{Name}.Invoke({arg0:q}, {arg1:q})");
        ((UnityAction<T0, T1>?)Listeners)?.Invoke(arg0, arg1);
    }
}
