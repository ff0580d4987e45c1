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

    public static Phase Phase { get; private set; }

    public static bool InFixedStep => Phase is Phase.FixedUpdate or Phase.AfterFixedUpdate;

    public static void Reset()
    {
        unstarted.Clear();
        updating.Clear();
        Phase = Phase.Update;
    }

    /// <summary>It gets Awake, OnEnable and Start before the next Update or LateUpdate.</summary>
    public static void Add(MonoBehaviour script)
    {
        unstarted.Add(script);
        if (script.Messages.HasAnyUpdate) updating.Add(script);
    }

    public static void StopUpdating(MonoBehaviour script) => updating.Remove(script);

    /// <summary>It then wakes before the scripts that were added earlier.</summary>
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
        for (int i = 0; i < unstarted.Count; i++) unstarted[i].Refresh();
        for (int i = 0; i < unstarted.Count; i++) unstarted[i].StartIfEnabled();
        unstarted.RemoveAll(static script => script.HasStarted || script.IsDestroyed);
    }

    static void Broadcast(Func<Messages, Action?> select, string name)
    {
        for (int i = 0; i < updating.Count; i++)
        {
            MonoBehaviour script = updating[i];
            if (script.HasStarted && script.isActiveAndEnabled)
            {
                Messages.Send(select(script.Messages), name);
            }
        }
    }
}
