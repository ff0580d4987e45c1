// One frame, in Unity's order. Each phase first sends scripts their message, or resumes the
// coroutines that asked for that point of the frame.
using System;
using System.Collections.Generic;
using UnityEngine;

namespace StandIn;

internal static class PlayerLoop
{
    static readonly List<MonoBehaviour> unstarted = [];
    static readonly List<MonoBehaviour> updating = [];

    public static IReadOnlyList<MonoBehaviour> Unstarted => unstarted;

    public static bool IsUpdating(MonoBehaviour script) => updating.Contains(script);

    /// <summary>Runs once: after the scene's scripts have had Awake and OnEnable, and before any Start.</summary>
    public static Action? SceneLoaded { get; set; }

    /// <summary>Is told of each script as it is put on an object.</summary>
    public static Action<MonoBehaviour>? Adding { get; set; }

    public static Phase Phase { get; private set; }

    public static bool InFixedStep => Phase is Phase.FixedUpdate or Phase.AfterFixedUpdate;

    public static void Reset()
    {
        unstarted.Clear();
        updating.Clear();
        SceneLoaded = null;
        Adding = null;
        Phase = Phase.Update;
    }

    /// <summary>It gets Awake, OnEnable and Start before the next Update or LateUpdate.</summary>
    public static void Add(MonoBehaviour script)
    {
        unstarted.Add(script);
        Adding?.Invoke(script);
        if (script.Messages.HasAnyUpdate) updating.Add(script);
    }

    public static void StopUpdating(MonoBehaviour script) => updating.Remove(script);

    /// <summary>It then wakes before the scripts of its execution order that were added earlier.</summary>
    public static void WakeFirst(MonoBehaviour script)
    {
        if (unstarted.Remove(script)) unstarted.Insert(0, script);
    }

    /// <summary>The action runs in the Update phase, after every script's own Update.</summary>
    public static void RunFrame(float dt, Action? inUpdate = null)
    {
        Clock.BeginFrame(dt);
        Scheduler.BeginFrame();

        while (Clock.TryBeginFixedStep())
        {
            Phase = Phase.FixedUpdate;
            Broadcast(static messages => messages.FixedUpdate, "FixedUpdate");
            Phase = Phase.AfterFixedUpdate;
            Scheduler.ResumeAfterFixedUpdate();
        }

        Phase = Phase.Update;
        StartScripts();
        if (Clock.Frame == 1) DelayedCalls.RunDue(); // Those of Awake and Start that have no delay.
        Broadcast(static messages => messages.Update, "Update");
        inUpdate?.Invoke();

        Phase = Phase.AfterUpdate;
        DelayedCalls.RunDue();
        Scheduler.ResumeAfterUpdate();
        StartScripts(); // Those that were added or enabled since the top of Update.

        Phase = Phase.LateUpdate;
        Broadcast(static messages => messages.LateUpdate, "LateUpdate");
        DelayedCalls.DestroyDue(); // Before Unity would render, which is before the end of frame.

        Phase = Phase.EndOfFrame;
        Scheduler.ResumeAtEndOfFrame();
        DelayedCalls.DestroyDue(); // What those coroutines destroyed.
        updating.RemoveAll(static script => script.IsDestroyed);
    }

    // Scripts may add scripts, so these loops index and do not enumerate.
    public static void StartScripts()
    {
        for (int i = 0, sorted = 0; i < unstarted.Count; i++) NextInOrder(unstarted, i, ref sorted).Refresh();
        (Action? loaded, SceneLoaded) = (SceneLoaded, null);
        loaded?.Invoke();
        for (int i = 0, sorted = 0; i < unstarted.Count; i++) NextInOrder(unstarted, i, ref sorted).StartIfEnabled();
        unstarted.RemoveAll(static script => script.HasStarted || script.IsDestroyed);
    }

    /// <summary>
    /// The script whose turn it is. First, each from `sorted` on is moved ahead of those with a higher
    /// execution order that are still waiting for their turn.
    /// </summary>
    static MonoBehaviour NextInOrder(List<MonoBehaviour> scripts, int turn, ref int sorted)
    {
        for (; sorted < scripts.Count; sorted++)
        {
            for (int at = sorted; at > turn && scripts[at - 1].ExecutionOrder > scripts[at].ExecutionOrder; at--)
            {
                (scripts[at - 1], scripts[at]) = (scripts[at], scripts[at - 1]);
            }
        }
        return scripts[turn];
    }

    static void Broadcast(Func<Messages, Action?> select, string name)
    {
        for (int i = 0, sorted = 0; i < updating.Count; i++)
        {
            MonoBehaviour script = NextInOrder(updating, i, ref sorted);
            if (script.HasStarted && script.isActiveAndEnabled)
            {
                Messages.Send(select(script.Messages), name);
            }
        }
    }
}
