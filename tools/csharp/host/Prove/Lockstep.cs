// Makes a fixed series of calls on one iterator, with no scheduler, and writes down all that can be
// seen after each. Roslyn's class and its twin get the same series, so they must give the same
// text.

namespace Host;

internal sealed class Lockstep(Trial trial, Twin twin, Scenario scenario) : IObserver
{
    /// <summary>What is written to the console is an effect too.</summary>
    sealed class ConsoleLog(Lockstep owner) : TextWriter
    {
        public override Encoding Encoding => Encoding.UTF8;
        public override void Write(char value) => owner.Logged(value.ToString());
    }

    /// <summary>Each call gets far more fuel than the rehearsal had for all, since a twin spends it at other places.</summary>
    const int TanksForACall = 10;

    readonly Transcript transcript = new(twin);
    readonly Stage stage = trial.Stage;
    readonly StringBuilder log = new();
    IEnumerable? sequence;
    IEnumerator machine = null!;
    Exception? lastThrown;
    bool logThrows;

    /// <summary>Why the last call was stopped. Null if it was not.</summary>
    static string? Cutoff => OutsideWorld.Refusal ?? (Fuel.HasRunOut ? "it did too much work" : null);

    /// <summary>Only walks the iterator, to see which yields it reaches, and how many steps it takes before it is stopped.</summary>
    public Transcript Rehearse()
    {
        StartAndSkip(0);
        Fuel.Fill(1);
        Walk(scenario.Frames, () =>
        {
            (object? returned, lastThrown) = Attempt(MoveNext);
            return Cutoff == null ? returned : false;
        });
        transcript.Cutoff = Cutoff;
        if (Cutoff != null) transcript.Steps--;
        return transcript;
    }

    /// <summary>No call takes the step at which the rehearsal was stopped.</summary>
    public Transcript Run(Transcript rehearsal)
    {
        bool MayGoOnAfter(int steps) => rehearsal.Cutoff == null || steps < rehearsal.Steps;

        StartAndSkip(0);
        Call("the call", () => null);
        Walk(rehearsal.Steps, () => Call($"step {transcript.Steps}", MoveNext));
        if (MayGoOnAfter(transcript.Steps)) Call("MoveNext after the last step", MoveNext);
        Call("Dispose after the last step", Dispose);
        transcript.Add("Reset", "the exception", Attempt(() => { machine.Reset(); return null; }).Thrown?.GetType().Name);
        WalkAgain("a second walk");

        foreach (int steps in transcript.StepsToYield.Values.Prepend(0))
        {
            StartAndSkip(steps);
            transcript.DisposedStates.Add(Transcript.StateOf(machine));
            Call($"Dispose after step {steps}", Dispose);
            if (!MayGoOnAfter(steps)) continue;
            Call($"MoveNext after Dispose after step {steps}", MoveNext);
            WalkAgain($"a second walk, after Dispose after step {steps}");

            // The step is made to throw, if it logs anything or touches its own object.
            StartAndSkip(steps);
            stage.Script.gameObject.DestroyNow();
            logThrows = true;
            Call($"step {steps + 1}, made to throw", MoveNext);
            logThrows = false;
            if (MayGoOnAfter(steps + 1)) Call($"MoveNext after step {steps + 1} was made to throw", MoveNext);
            Call($"Dispose after step {steps + 1} was made to throw", Dispose);
        }
        return transcript;
    }

    void Walk(int mostSteps, Func<object?> step)
    {
        while (!transcript.HasEnded && transcript.Steps < mostSteps)
        {
            transcript.Steps++;
            transcript.HasEnded = step() is not true;
            if (!transcript.HasEnded) transcript.StepsToYield.TryAdd(Transcript.StateOf(machine), transcript.Steps);
        }
        transcript.Thrown = Cutoff != null ? null : lastThrown?.GetType().Name;
    }

    void WalkAgain(string when)
    {
        if (sequence == null) return;
        Call(when, () => ReferenceEquals(sequence, machine = sequence.GetEnumerator()));
        Call($"step 1 of {when}", MoveNext);
    }

    /// <summary>
    /// Makes a fresh world and a fresh iterator, and takes some steps without a record.
    /// </summary>
    void StartAndSkip(int steps)
    {
        Console.SetOut(new ConsoleLog(this));
        Refuel();
        World.Reset(this, scenario.TimeScale, scenario.Seed);
        UnityEngine.MonoBehaviour script = stage.Build();
        stage.Populate();
        Clock.BeginFrame(scenario.Dt(1));
        foreach (UnityEngine.GameObject each in World.Objects.ToArray()) each.RefreshHierarchy();
        PlayerLoop.SceneLoaded?.Invoke();
        Messages.Send(script.Messages.Start);

        object made = trial.Call();
        if (Fuel.HasRunOut) throw new UserError("making its arguments was too much work");
        sequence = typeof(IEnumerator).IsAssignableFrom(trial.Method.ReturnType) ? null : (IEnumerable)made;
        machine = sequence?.GetEnumerator() ?? (IEnumerator)made;
        for (int i = 0; i < steps; i++) Attempt(MoveNext);
        Refuel();
        log.Clear();
    }

    void Refuel()
    {
        Fuel.Fill(trial.HasMadeUpValues ? TanksForACall : null);
        OutsideWorld.Refusal = null;
    }

    object? MoveNext()
    {
        Clock.BeginFrame(scenario.Dt(Clock.Frame + 1));
        if (!machine.MoveNext()) return false;
        // The engine would call a WaitUntil's lambda, which is generated code too.
        if (machine.Current is UnityEngine.CustomYieldInstruction wait)
        {
            log.Append(Attempt(() => wait.keepWaiting).Returned);
        }
        return true;
    }

    object? Dispose()
    {
        ((IDisposable)machine).Dispose();
        return null;
    }

    object? Call(string when, Func<object?> call)
    {
        (object? returned, Exception? thrown) = Attempt(call);
        lastThrown = thrown;
        transcript.Cutoff ??= Cutoff;
        if (thrown != null) transcript.Exceptions++;
        transcript.Add(
            when, "the exception",
            thrown == null ? "none" : $"{thrown.GetType().Name}: {thrown.Message}");
        transcript.Add(when, "the result", returned?.ToString());
        transcript.Add(when, "the log", $"\"{log}\"");
        transcript.AddState(when, machine, trial);
        log.Clear();
        Refuel();
        return returned;
    }

    public static (object? Returned, Exception? Thrown) Attempt(Func<object?> call)
    {
        try
        {
            using Meter.Scope script = Meter.Charge(Meter.Script);
            return (call(), null);
        }
        catch (Exception thrown)
        {
            return (null, thrown);
        }
    }

    public void Logged(string text)
    {
        log.Append(text).Append(text.Length == 1 ? "" : "; ");
        if (!logThrows) return;
        logThrows = false;
        throw new InvalidOperationException("thrown to test the machine");
    }
}
