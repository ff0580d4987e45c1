// Watches the engine and collects one frame at a time. A step is turned into text the moment it
// ends, while the machine still holds that step's values; nothing is kept once the frame is sent.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using StandIn;
using UnityEngine;

namespace Host;

internal sealed class Recorder(ScriptAssembly assembly, Allocations allocations, float runawaySeconds) : IObserver
{
    /// <summary>Room for 100,000 nested children to start and finish in one frame.</summary>
    const int MostStepsInAFrame = 250_000;

    readonly Dictionary<Type, Machine> machines = [];
    readonly List<Json?> steps = [];
    readonly Callers callers = new(assembly);
    readonly FirstWaits firstWaits = new();
    readonly List<int> stopped = [];
    readonly List<Node> log = [];
    readonly Stopwatch sinceFirstStep = new();
    StepResult? fateOfFirst;

    /// <summary>The user's script. Null for a catalog effect.</summary>
    public Stage? Stage { get; init; }

    public Authorship? Authorship => Stage == null ? null : field ??= new(assembly, Stage);

    /// <summary>
    /// The first coroutine that the script started, or until then the first of any script. The
    /// outcome of a run is its fate.
    /// </summary>
    public Handle First { get; private set; }

    public int FirstId { get; private set; }

    public Foreground Foreground { get; } = new();

    /// <summary>The class that last set the time scale to 0, if any has.</summary>
    public string? LastToStopTime { get; private set; }

    /// <summary>Is told of each iterator class as a coroutine of it starts.</summary>
    public Action<Type>? Starting { get; set; }

    public bool HasStartedOwn { get; private set; }

    /// <summary>Whether the frame that was written last has a line in its log.</summary>
    public bool HasLogged { get; private set; }

    public string Outcome => fateOfFirst is { } fate ? Spelled.Of(fate)
        : Scheduler.CanResume(First) ? "frame-limit"
        : "abandoned";

    /// <summary>The first exception that cut some of a user's code short.</summary>
    public string? FirstException { get; private set; }

    /// <summary>Whether the script is in a timed wait, or waits for an Invoke, that it has never come back from.</summary>
    public bool IsInFirstWait => firstWaits.IsAnyUnderWay(Foreground.Has)
        || (Clock.Scale > 0f && DelayedCalls.AnyFirstInvocation(script => Authorship?.WasAskedFor(script.GetType()) == true));

    public bool HasStepsInFrame => steps.Count > 0;

    /// <summary>The classes of the coroutines that have been started, with their names.</summary>
    public IEnumerable<(Type, string)> Classes => machines.Select(one => (one.Key, one.Value.Name));

    /// <summary>Whether any iterator of this class has been started as a coroutine.</summary>
    public bool HasStarted(Type iterator) => machines.ContainsKey(iterator);

    public void Started(Routine routine)
    {
        Type type = routine.Body.GetType();
        Starting?.Invoke(type);
        if (!HasStartedOwn)
        {
            HasStartedOwn = Authorship?.IsOwn(routine) ?? true;
            if (HasStartedOwn || First == default) (First, FirstId, fateOfFirst) = (routine.Handle, routine.Id, null);
        }
        Foreground.Started(routine.Handle, () => Authorship?.IsCausedByScript(routine) ?? true);
        if (!machines.ContainsKey(type)) machines[type] = new Machine(type, assembly);
    }

    public int StepBegan(Routine routine)
    {
        if (steps.Count == 0) sinceFirstStep.Restart();
        // A slow machine would reach the parent's time limit first, which would blame a loop.
        bool late = steps.Count > 1000 && sinceFirstStep.Elapsed.TotalSeconds > runawaySeconds;
        if (steps.Count == MostStepsInAFrame || late)
        {
            GiveUp($"runaway coroutines: over {steps.Count:N0} steps in frame {Clock.Frame}");
        }
        if (!RuntimeHelpers.TryEnsureSufficientExecutionStack())
        {
            string name = machines[routine.Body.GetType()].Name;
            GiveUp($"stack overflow in frame {Clock.Frame}: {name} "
                + "is started again and again before anything yields");
        }
        steps.Add(null);
        Foreground.StepBegan(routine.Handle);
        firstWaits.Resumed(routine.Handle);
        return steps.Count - 1;
    }

    public void StepEnded(int index, Routine routine, StepResult result, Wait wait)
    {
        Foreground.StepEnded();
        Machine machine = machines[routine.Body.GetType()];
        Node step = new Node()
            .With("id", routine.Id)
            .With("coroutine", machine.Name)
            .With("phase", Spelled.Of(PlayerLoop.Phase))
            .With("result", Spelled.Of(result));
        if (result == StepResult.Suspended)
        {
            firstWaits.Suspended(routine, machine.State(routine.Body), wait);
            step["line"] = machine.Line(routine.Body);
            step["yielded"] = Spelled.Yielded(wait.Yielded);
            step["wait"] = Spelled.Of(wait.Kind);
            if (wait.Kind == WaitKind.Seconds) step["seconds"] = wait.Seconds;
            step["awaited"] = wait.Awaited?.Id;
        }
        steps[index] = Json.Of(machine.Write(step, routine.Body));
    }

    public void Ended(Routine routine, StepResult fate)
    {
        Foreground.Ended(routine.Handle);
        firstWaits.Ended(routine.Handle);
        if (routine.Handle == First) fateOfFirst = fate;
        if (fate == StepResult.Stopped) stopped.Add(routine.Id);
    }

    public void Allocated(int account, long bytes) => allocations.AddBytes(account, bytes);

    public void Logged(string text) => Logged(text, LogLevel.Plain);

    public void Logged(string text, LogLevel level) => Log(text, level, null);

    public void Logged(Exception exception) => Log(exception.Message, LogLevel.Error, exception.GetType().Name);

    void Log(string text, LogLevel level, string? exception) => log.Add(new Node()
        .With("phase", Spelled.Of(PlayerLoop.Phase))
        .With("text", text)
        .With("level", level != LogLevel.Plain ? Spelled.Of(level) : null)
        .With("exception", Stage != null ? exception : null));

    /// <summary>A log line's text is only the message, as in C++, so a notice adds type and place.</summary>
    public void Threw(Exception exception)
    {
        // Mono throws this where .NET ends the process.
        if (exception is StackOverflowException) GiveUp("stack overflow");
        if (Stage == null || callers.PlaceOf(exception) is not { } place) return;
        FirstException ??= $"it threw {exception.GetType().Name} near {place}";
        bool isFromCoroutineCall = exception.TargetSite?.DeclaringType == typeof(MonoBehaviour);
        var stack = new StackTrace(exception);
        bool isOwn = !Authorship!.IsInOtherScript(stack);
        Notices.Tell($"{exception.GetType().Name} near {place}" + exception switch
        {
            _ when !isOwn => "",
            NullReferenceException when !isFromCoroutineCall =>
                "; " + (Emptiness.UnassignedField(Stage, isReference: true) ?? "if the game assigns a field there, try --set FIELD=self"),
            IndexOutOfRangeException or ArgumentOutOfRangeException =>
                "; if the inspector fills a list there, give it more items with --set",
            _ => "",
        }, FailureIn(stack), isAboutOthers: !isOwn);
    }

    public void Noticed(string text) => Tell(text, Concern.Assumption);

    public void Suspected(string text)
    {
        if (Stage != null) Tell(text, Concern.Suspect);
    }

    public void CameToLeftOutCode(string text) => GiveUp($"came to code that does not compile, at {text}", "not-modelled");

    public void StoppedTime() => LastToStopTime = Authorship.InnermostScript(new StackTrace())?.Name;

    public void Awaited(string place) =>
        GiveUp($"came to an await at {place}, and async code is not modelled", "not-modelled");

    public void NotRecorded(string text, string? aspect) => Replies.NotRecorded(text, aspect);

    /// <summary>Gives the frame that has just run, and forgets it.</summary>
    public Node TakeFrame(SceneRecord scene, bool running)
    {
        Node frame = new Node()
            .With("frame", Clock.Frame).With("time", (float)Clock.Time).With("time_scale", Clock.Scale).With("running", running)
            .With("steps", steps.ToArray()).With("stopped", stopped.ToArray()).With("scene", scene.Record())
            .With("log", log.ToArray()).With("allocations", allocations.Take());
        HasLogged = log.Count > 0;
        steps.Clear();
        stopped.Clear();
        log.Clear();
        return frame;
    }

    void Tell(string text, Concern concern)
    {
        if (Notices.IsNew(text)) Notices.Tell(text, concern, Authorship?.IsInOtherScript(new StackTrace()) ?? false);
    }

    Concern FailureIn(StackTrace stack) =>
        Authorship?.HasOwnCode(stack) == false ? Concern.FailureElsewhere : Concern.Failure;

    static void GiveUp(string cause, string outcome = "crashed") =>
        Replies.End(Json.Of(new Node { ["outcome"] = outcome, ["cause"] = cause }));
}
