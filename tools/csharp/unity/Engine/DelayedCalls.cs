// The engine's two timers that are not coroutines: Invoke, which calls a method later, and Destroy,
// which always waits at least until LateUpdate is over.
using System;
using System.Collections.Generic;
using UnityEngine;

namespace StandIn;

internal static class DelayedCalls
{
    sealed record Invocation(MonoBehaviour Script, string Name, Action Call, float Period)
    {
        public double Deadline { get; set; }
        public bool IsOver { get; set; }
    }

    static readonly List<Invocation> invocations = [];
    static readonly HashSet<(Type Script, string Name)> invoked = [];
    static readonly Timers<Object> doomed = new();

    /// <summary>The test gets each pending call's script, and whether the call repeats.</summary>
    public static bool AnyInvocation(Func<MonoBehaviour, bool, bool> counts) =>
        invocations.Exists(call => !call.IsOver && counts(call.Script, call.Period > 0f));

    /// <summary>The same for the calls of a method that no Invoke has called yet.</summary>
    public static bool AnyFirstInvocation(Func<MonoBehaviour, bool> counts) =>
        invocations.Exists(call => !call.IsOver && !invoked.Contains((call.Script.GetType(), call.Name)) && counts(call.Script));

    public static void Reset()
    {
        invocations.Clear();
        invoked.Clear();
        doomed.Clear();
    }

    /// <summary>With a period above zero the call repeats, at most once a frame.</summary>
    public static void Invoke(MonoBehaviour script, string name, float delay, float period)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        if (Messages.Bind(script, name) is { } call)
        {
            invocations.Add(new(script, name, call, period) { Deadline = Clock.Time + delay });
        }
        else Journal.Log($"Invoke found no method {name} without parameters");
    }

    /// <summary>A null name stands for every method of the script.</summary>
    public static bool IsInvoking(MonoBehaviour script, string? name)
    {
        foreach (Invocation call in invocations)
        {
            if (Matches(call, script, name)) return true;
        }
        return false;
    }

    public static void Cancel(MonoBehaviour script, string? name)
    {
        foreach (Invocation call in invocations) call.IsOver |= Matches(call, script, name);
    }

    public static void RunDue()
    {
        for (int i = 0, count = invocations.Count; i < count; i++)
        {
            Invocation call = invocations[i];
            if (call.IsOver || !(call.Deadline <= Clock.Time)) continue;
            call.IsOver = !(call.Period > 0f);
            call.Deadline += call.Period;
            invoked.Add((call.Script.GetType(), call.Name));
            Messages.Send(call.Call, call.Name);
        }
        invocations.RemoveAll(static call => call.IsOver);
    }

    public static void Destroy(Object target, float delay)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        doomed.Add(target, Clock.Time + (delay > 0f ? delay : 0f));
    }

    public static void DestroyDue()
    {
        while (doomed.IsAnyDue(Clock.Time)) doomed.TakeFirst().DestroyNow();
    }

    static bool Matches(Invocation call, MonoBehaviour script, string? name) =>
        !call.IsOver && ReferenceEquals(call.Script, script) && (name ?? call.Name) == call.Name;
}
