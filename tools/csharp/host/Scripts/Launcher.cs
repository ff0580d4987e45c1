// Many scripts do nothing until something calls them, and many start their coroutine themselves.
// The launcher gives the script every chance to, and steps in only once it no longer can.
using System.Collections;
using System.Reflection;
using StandIn;

namespace Host;

internal sealed class Launcher(Subject subject, Stage stage, Recorder recorder, bool wasNamed,
    bool hasPresses, bool followsUpdate)
{
    readonly CallGraph start = CallGraph.FromStart(subject.Class);
    readonly CallGraph update = CallGraph.FromUpdate(subject.Class);
    bool hasLaunched;

    /// <summary>Is told the name and value of each argument, before the coroutine gets it.</summary>
    public System.Action<string, object?>? PassingArgument { get; set; }

    /// <summary>While this holds the run goes on, even if no coroutine is running.</summary>
    public bool IsWaiting => stage.Script && (DelayedCalls.AnyInvocation || UpdateMayStartOne
        || (!HasStarted && subject.Coroutine != null) || IsUpdateFollowed);

    public bool HasNoCoroutine { get; } = Coroutines.Of(subject.Class).Count == 0;

    bool IsUpdateFollowed => (followsUpdate || HasNoCoroutine)
        && stage.Script.isActiveAndEnabled && stage.Script.Messages.HasAnyUpdate;

    /// <summary>
    /// An Update that watches neither the clock nor a counter can only react to a coroutine, as in
    /// `if (!busy) StartCoroutine(…)`, so it gets one frame after the last step.
    /// </summary>
    bool UpdateMayStartOne => update.StartsAnyCoroutine && !update.ReadsInput && !hasLaunched
        && stage.Script.isActiveAndEnabled && (update.ChangesWithTime || recorder.HasStepsInFrame);

    /// <summary>A method without a yield returns another's iterator, so any start counts.</summary>
    bool HasStarted => hasLaunched
        || (subject.Coroutine != null && Coroutines.IteratorOf(subject.Coroutine) is { } iterator
            ? recorder.HasStarted(iterator)
            : recorder.First != default);

    /// <summary>Called in each frame, after the script's own Update.</summary>
    public void Update()
    {
        if (subject.Coroutine is not { } coroutine || HasStarted || !stage.Script) return;
        if (MayStartItself(coroutine)) return;

        bool isOnAKey = update.Reaches(coroutine) && update.ReadsInput;
        object?[] arguments = stage.Arguments(coroutine,
            isOnAKey ? ", or let the script start it with --press KEY@FRAME" : "");
        if (isOnAKey)
        {
            Replies.Notice($"{coroutine.Name} was started directly, though Update reads input; "
                + "use --press KEY@FRAME to let the script start it");
        }
        else if (start.Reaches(coroutine) || update.Reaches(coroutine))
        {
            Replies.Notice($"{coroutine.Name} was started directly: the script did not start it");
        }

        if (!stage.Script.gameObject.activeSelf)
        {
            Replies.Notice("the script hides its object, which was activated again");
            stage.Script.gameObject.SetActive(true);
            if (HasStarted) return; // OnEnable has done it.
        }

        stage.FetchComponents(coroutine);
        using (Meter.Charge(Meter.Engine))
        {
            foreach (ParameterInfo parameter in coroutine.GetParameters())
            {
                PassingArgument?.Invoke(parameter.Name!, arguments[parameter.Position]);
            }
        }
        hasLaunched = true;
        Messages.Send(() => stage.Script.StartCoroutine(MakeIterator(coroutine, arguments)));
    }

    /// <summary>
    /// Called after the last frame, to tell what did not go as the user may think.
    /// </summary>
    public void Finish()
    {
        if (Scheduler.IsRunning && Keyboard.WasReadInThisFrame && !hasPresses)
        {
            Replies.Notice("the script still reads input in the last frame: "
                + "if it waits for a key, use --press KEY@FRAME");
        }

        if (!HasStarted && !HasNoCoroutine)
        {
            string name = subject.Coroutine?.Name ?? "NAME";
            Replies.Notice($"the script never started {subject.Coroutine?.Name ?? "a coroutine"}"
                + (wasNamed ? ": try more --frames, or other --set or --press values"
                    : $": try more --frames, or start it directly with --coroutine {name}"));
        }
        else if (!hasLaunched && subject.Coroutine != null)
        {
            foreach (string unused in stage.ValuesOnlyForParameters())
            {
                Replies.Notice($"--set {unused} had no effect: the script starts "
                    + $"{subject.Coroutine.Name} itself, with its own arguments");
            }
        }
    }

    bool MayStartItself(MethodInfo coroutine)
    {
        bool isBusy = Scheduler.IsRunning || DelayedCalls.AnyInvocation;
        if (start.Reaches(coroutine) && isBusy) return true;
        if (!update.Reaches(coroutine) || !stage.Script.isActiveAndEnabled) return false;
        if (hasPresses) return true;
        return !wasNamed && !update.ReadsInput && (update.ChangesWithTime || isBusy);
    }

    IEnumerator MakeIterator(MethodInfo coroutine, object?[] arguments)
    {
        object? iterator;
        using (Meter.Charge(Meter.Engine))
        {
            iterator = Messages.Call(stage.Target, coroutine, arguments);
        }
        if (iterator != null) Meter.ChargeFor(iterator);
        return (IEnumerator)iterator!;
    }
}
