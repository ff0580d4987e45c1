// Runs one script frame by frame, and sends each frame as soon as it is over. A catalog effect is
// named by its class and starts itself; a user's script is chosen, filled in and launched.
using System;
using System.Linq;
using System.Reflection;
using StandIn;

namespace Host;

internal sealed class TraceCommand
{
    readonly Request request;
    readonly Scenario scenario;
    readonly ScriptAssembly assembly;
    readonly Allocations allocations;
    readonly AllocatingCalls allocatingCalls;
    readonly Recorder recorder;
    readonly Stage stage;
    readonly Launcher? launcher;
    SceneRecord scene = null!;
    FieldChanges changes = null!;
    StateRecord? state;
    bool isRunning = true;

    TraceCommand(Request request)
    {
        this.request = request;
        scenario = new Scenario(request);
        assembly = ScriptAssembly.Load(request.Text("assembly"));
        WarmUp.Runtime(assembly.Assembly);
        World.TakeOverThreads();
        if (assembly.MayUseTasks) TaskRehearsal.Run(assembly.Assembly);
        Replies.Send("built_with", assembly.BuiltWith); // The first frame's time counts from here.
        foreach ((Concern concern, string text) in assembly.Notices) Notices.Tell(text, concern);
        foreach (string code in assembly.DroppedCode) Replies.NotRecorded(code);

        bool isCatalog = request.Has("class");
        string? name = request.OptionalText("coroutine");
        Subject subject = isCatalog
            ? new Subject(assembly.Behaviour(request.Text("class")))
            : Subject.Choose(assembly, request.Text("script"), name, scenario);
        var calls = new Calls(subject.Class, scenario, assembly);
        MethodInfo? starter = subject.Coroutine == null ? null : new Starters(subject.Class, subject.Coroutine).Sole;
        stage = new Stage(subject, scenario.Values, isQuiet: isCatalog)
        {
            Called = [.. calls.Methods.Append(starter).OfType<MethodInfo>()],
            FromAssets = scenario.FromAssets,
        };
        allocations = new Allocations(namesCallbacks: !isCatalog);
        allocatingCalls = new AllocatingCalls(assembly);
        recorder = new Recorder(assembly, allocations, request.Float("runaway_seconds")) { Stage = isCatalog ? null : stage };
        if (isCatalog) return;
        if (request.Flag("hand_over")) stage.Handover = new Handover(stage, subject, scenario);
        stage.OtherUpdates = new OtherUpdates(assembly, stage.OwnCode());
        launcher = new Launcher(subject, stage, recorder, calls, new LaunchOptions(
            WasNamed: name != null, HasPresses: scenario.Presses.Count > 0, HasArguments: stage.ValuesFor(subject.Coroutine).Any(),
            FollowsUpdate: request.Flag("follow_update"), FollowsLoop: request.Flag("follow_loop"),
            Patience: Math.Min(120, scenario.Frames / 2)));
    }

    public static void Run(Request request)
    {
        var command = new TraceCommand(request);
        command.Prepare();
        command.RunFrames();
        Json outcome = command.Outcome();
        if (command.launcher is { MayRunWithoutSteps: true } && !command.isRunning && Clock.Frame < command.scenario.LastFrame)
        {
            LookAhead.ReportWorkLeft(command.launcher.HasUpdate ? "Update" : "the player loop", command.scenario, command.RunUnrecordedFrame, outcome,
                request.Float("runaway_seconds") / 2f);
        }
        Replies.End(outcome);
    }

    void Prepare()
    {
#if MONO
        Meter.Heap = new Profiler(assembly, stage.ScriptType, allocations);
#endif
        Garbage.Watcher = allocatingCalls.Add;
        World.Reset(recorder, scenario.TimeScale, scenario.Seed);
        WhatIf.Waived = WhatIf.All.Cast<AsyncRule?>()
            .FirstOrDefault(rule => Spelled.Of(rule!) == request.OptionalText("waived_rule"));
        if (assembly.HasAsyncHooks) recorder.AsyncCalls.Connect();
        Presses.Schedule(scenario, assembly);

        using var silence = new Journal.Silence();
        foreach (Type type in launcher == null ? [stage.ScriptType] : assembly.Assembly.GetTypes())
        {
            if (!type.IsNested || launcher == null) WarmUp.Script(type);
        }
        stage.Build();
        if (launcher != null) stage.Populate();
        stage.Handover?.NoteStartingScene();
    }

    void RunFrames()
    {
        scene = new SceneRecord(stage.Script.gameObject);
        changes = new FieldChanges(stage.Target);
        bool hasAnythingChanged = false;
        if (launcher != null)
        {
            state = new StateRecord(new Anatomy(stage.Target, stage.ScriptType, scene));
            launcher.PassingArgument = new Roots(state, assembly.Assembly, stage.Target).AddArgument;
        }
        Action inUpdate = () =>
        {
            launcher?.Update();
            if (Clock.Frame == scenario.StopAt) recorder.StopFirst();
        };

        while (isRunning && !IsAtLimit)
        {
            PlayerLoop.RunFrame(scenario.Dt(Clock.Frame + 1), inUpdate);
            isRunning = recorder.Foreground.IsRunning || Keyboard.HasMoreToCome || launcher?.IsWaiting == true;
            stage.Handover?.NoteFrame(launcher!.IsWaiting, isRunning);
            TakeFrame().Send();
            hasAnythingChanged |= HasFrameChanged || Clock.Scale != scenario.TimeScale;
        }
        recorder.FindLostExceptions();
        launcher?.Finish();
        if (launcher is { NeverStarted: false } && !hasAnythingChanged) Emptiness.Explain(stage, recorder.Foreground.IsRunning);
        if (launcher != null) UnseenCode.Report(assembly, recorder, stage.ScriptType, stage.Target);
        if (request.Flag("follow_update")) UnmeasuredCode.TellOfUncalledCallbacks(stage);
    }

    Node TakeFrame()
    {
        Node frame = recorder.TakeFrame(scene, isRunning);
        changes.Write(frame);
        state?.Write(frame);
        return frame;
    }

    bool IsAtLimit => Clock.Frame >= (recorder.IsInFirstWait ? scenario.LastFrame : scenario.Frames);

    bool HasFrameChanged => scene.HasChanged || recorder.HasLogged || changes.HasChanged || state?.HasChanged == true;

    bool RunUnrecordedFrame()
    {
        float scale = Clock.Scale;
        PlayerLoop.RunFrame(scenario.Dt(Clock.Frame + 1));
        TakeFrame();
        return HasFrameChanged || Clock.Scale != scale;
    }

    Json Outcome()
    {
        Meter.Heap = new ByteCounter(); // What the probes allocate is of no interest.
        Garbage.Watcher = null;
        bool wasCutShort = recorder.First == default && launcher?.IsWaiting == true;
        return Json.Of(new Node
        {
            ["outcome"] = wasCutShort ? "frame-limit" : launcher != null && recorder.First == default ? "finished" : recorder.Outcome,
            ["unmeasured"] = recorder.FirstException ?? (launcher == null ? null : UnmeasuredCode.Reason(assembly, stage, scenario)) ?? "",
            ["allocating_calls"] = allocatingCalls.ToNodes(),
            ["not_reached"] = assembly.Unreached,
            ["reached_suspension"] = assembly.HasReachedSuspension,
            ["mistakes"] = launcher == null ? null : recorder.Mistakes.All,
            ["rules_met"] = WhatIf.Met.Select(met => new Node { ["rule"] = Spelled.Of(met.Rule), ["frame"] = met.Frame }),
            ["handover"] = stage.Handover?.ToNode(recorder.FirstId),
            ["layouts"] = request.Flag("inspect") ? Layouts.Of(recorder.Classes) : null,
            ["sizes"] = request.Texts("measure").ToDictionary(name => name, name => (object?)new Sizes(stage.ScriptType).Measure(name)),
            ["probes"] = request.Flag("probe") ? new Probes(assembly, stage, scenario).Run() : [],
        });
    }
}
