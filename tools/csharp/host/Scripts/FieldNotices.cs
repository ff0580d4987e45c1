// What the inspector made up for a field is worth a notice only if the run can get to see it. It
// cannot if the script overwrites the field when it wakes, or if no code that can run reads it.

namespace Host;

/// <summary>A field of some object, on the way from a script to the value that a notice is about.</summary>
internal readonly record struct FieldOf(object Owner, FieldInfo Field)
{
    public object? Value => Field.GetValue(Owner);
}

internal sealed class FieldNotices(Stage stage)
{
    /// <summary>Those about a field that Start assigns only under a condition.</summary>
    readonly List<Action> undecided = [];

    /// <summary>The path is empty for an argument.</summary>
    public void Tell(string text, Concern concern, IReadOnlyList<FieldOf> path, bool isAboutOthers)
    {
        FieldInfo[] unread = [.. path.Select(step => step.Field).Where(field => !stage.Reach.Fields.Reads(field))];
        FieldOf[] overwritten = [.. path.Where(step => OnWaking(step).AssignsFirst(step.Field))];
        if (unread.Length > 0)
        {
            // A field that none of the script's own code uses may be there for another script.
            FieldUses anywhere = CallGraph.Everything(stage.ScriptType).Fields;
            bool isUnused = !anywhere.Reads(unread[0]) && !anywhere.Writes(unread[0]);
            if (isUnused && !isAboutOthers) Notices.Tell(text, Concern.Aside);
        }
        else if (overwritten.Length == 0) Notices.Tell(text, concern, isAboutOthers);
        else if (concern == Concern.EmptyValue && !OnWaking(overwritten[0]).AlwaysAssignsFirst(overwritten[0].Field))
        {
            object? before = overwritten[0].Value;
            undecided.Add(() =>
            {
                if (Equals(overwritten[0].Value, before)) Notices.Tell(text, concern, isAboutOthers);
            });
        }
    }

    /// <summary>Call it after the scripts have had their Start.</summary>
    public void TellUndecided()
    {
        undecided.ForEach(tell => tell());
        undecided.Clear();
    }

    static FieldUses OnWaking(FieldOf step) =>
        step.Owner is MonoBehaviour ? CallGraph.FromStart(step.Owner.GetType()).Fields : new FieldUses();
}
