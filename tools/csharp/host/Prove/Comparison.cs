// Runs one iterator beside its twin. The first trial has only the values that the user and the code
// give. While some yield is not reached, more trials follow with made-up values. Each of those is
// rehearsed on Roslyn's class, and is compared and counted only if it gets somewhere new.
using System.Reflection;

namespace Host;

/// <summary>`parameters` has the names of those of all the file's iterators.</summary>
internal sealed class Comparison(TwinAssembly assembly, Twin twin, Scenario scenario, HashSet<string> parameters)
{
    const int MostMadeUpSets = 24;

    /// <summary>With few and small values, code that throws dice often gives the same result twice.</summary>
    const int RepeatsOfMadeUpDifference = 4;

    readonly List<(Trial Trial, Transcript Seen)> agreed = [];
    bool hasDiffered;

    List<int> StatesReached => [.. agreed.SelectMany(run => run.Seen.StepsToYield.Keys).Distinct()];

    bool HasRunWithoutThrowing => agreed.Exists(run => run.Seen.Thrown == null);

    bool IsDone => hasDiffered || (StatesReached.Count >= twin.Yields && HasRunWithoutThrowing);

    public void Run()
    {
        string? obstacle = ObstacleTo(() => Compare(0, scenario.Frames));
        string? setback = ObstacleTo(CompareWithMadeUpValues);
        if (agreed.Count > 0 || hasDiffered) return;
        twin.Send(new Node { ["obstacle"] = string.Join("; ", new[] { setback, obstacle }.OfType<string>().Distinct()) });
    }

    static string? ObstacleTo(Action compare)
    {
        try
        {
            compare();
            return null;
        }
        catch (UserError obstacle)
        {
            return obstacle.Message;
        }
    }

    /// <summary>Throws UserError for the first set that went nowhere, once it has tried them all.</summary>
    void CompareWithMadeUpValues()
    {
        string? setback = null;
        for (int set = 1; set <= MostMadeUpSets && !IsDone; set++)
        {
            Trial trial = TrialIn(assembly.CopyForRehearsals, set, isOurs: false);
            if (!trial.HasMadeUpValues) return;
            int steps = 0;
            string? failure = ObstacleTo(() => steps = Rehearse(trial));
            setback ??= failure;
            if (failure == null) Compare(set, steps);
        }
        if (setback != null) throw new UserError(setback);
    }

    /// <summary>Gives the number of steps to compare. Throws UserError if the trial is not worth that.</summary>
    int Rehearse(Trial trial)
    {
        if (OutsideWorld.FirstUse(trial.Code) is { } use)
        {
            throw new UserError($"no arguments were made up, because it may come to {use}");
        }
        Transcript seen;
        try
        {
            seen = Begin(trial, isOurs: false).Rehearse();
        }
        catch (Exception thrown) when (thrown is not UserError)
        {
            throw new UserError($"making up its arguments threw {thrown.GetBaseException().GetType().Name}");
        }

        bool isWhole = seen.Thrown == null && (seen.StepsToYield.Count > 0 || (twin.Yields == 0 && !seen.RanOutOfFuel));
        if (seen.StepsToYield.Keys.Except(StatesReached).Any() || (isWhole && !HasRunWithoutThrowing)) return seen.Steps;
        throw new UserError("no made-up arguments took it to a yield, and with the first it "
            + (seen.RanOutOfFuel ? "did too much work" : seen.Thrown != null ? $"threw {seen.Thrown}" : "ended at once"));
    }

    void Compare(int set, int steps)
    {
        Transcript Record(Assembly copy, bool isOurs) => Begin(TrialIn(copy, set, isOurs), isOurs).Run(steps);

        Trial trial = TrialIn(assembly.CopyForRoslyn, set, isOurs: false);
        Transcript roslyns = Begin(trial, isOurs: false).Run(steps);
        if (roslyns.RanOutOfFuel) throw new UserError("with made-up arguments it did too much work");
        string? difference = roslyns.FirstDifference(Record(assembly.CopyForTwins, isOurs: true));

        // An earlier difference may have left its mark on static fields, so these start afresh.
        if (difference != null) roslyns = Record(assembly.FreshCopy(), isOurs: false);
        for (int i = 0; difference != null && i < (set == 0 ? 1 : RepeatsOfMadeUpDifference); i++)
        {
            if (roslyns.FirstDifference(Record(assembly.FreshCopy(), isOurs: false)) != null)
            {
                throw new UserError("two runs of Roslyn's own class differ, so it depends on something such as the real clock");
            }
            difference = roslyns.FirstDifference(Record(assembly.FreshCopy(), isOurs: true));
        }

        hasDiffered = difference != null;
        if (!hasDiffered) agreed.Add((trial, roslyns));
        twin.Send(hasDiffered ? new Node { ["difference"] = difference, ["made_up"] = new[] { trial.MadeUp } } : Totals());
    }

    Trial TrialIn(Assembly copy, int set, bool isOurs) =>
        new(Callee.In(copy, assembly, twin, isOurs), twin, scenario, parameters, set);

    /// <summary>It says first what runs, so that a hang can be blamed on that.</summary>
    Lockstep Begin(Trial trial, bool isOurs)
    {
        trial.RequireValues();
        new Node { ["running"] = twin.Index, ["ours"] = isOurs, ["is_made_up"] = trial.HasMadeUpValues }.Send();
        return new Lockstep(trial, twin, scenario);
    }

    /// <summary>They are sent after each trial, so that a crash in the next one does not lose them.</summary>
    Node Totals() => new()
    {
        ["steps"] = agreed.Sum(run => run.Seen.Steps),
        ["disposals"] = agreed.SelectMany(run => run.Seen.DisposedStates).Distinct().Count(state => state > 0),
        ["exceptions"] = agreed.Sum(run => run.Seen.Exceptions),
        ["states"] = StatesReached,
        ["thrown"] = agreed.Select(run => run.Seen.Thrown).FirstOrDefault(thrown => thrown != null),
        ["ended"] = agreed.Exists(run => run.Seen.HasEnded),
        ["made_up"] = agreed.ConvertAll(run => run.Trial.MadeUp),
    };
}
