// `Manager.Instance` works only if a Manager is in the scene to wake up. So a script is put in the
// scene if the run can reach code that reads such a field of it, and not otherwise: one that nothing
// uses could still stop time in its Awake.

namespace Host;

internal static class Singletons
{
    /// <summary>One that joins the scene may use others, which then join too, and wake before it.</summary>
    public static void AddThoseUsed(Stage stage)
    {
        using var silence = new Journal.Silence();
        List<Type> candidates = [.. ScriptAssembly.BehavioursIn(stage.ScriptType.Assembly)];
        candidates.RemoveAll(type => World.IsAbsent(type) || Graveyard.Components.Contains(type));
        while (true)
        {
            stage.Reach.AddScriptsMade();
            if (candidates.Find(type => IsUsed(type, stage.Reach)) is not { } used) return;
            candidates.Remove(used);
            MonoBehaviour? script = World.Objects.Select(each => each.FindComponent(used))
                .OfType<MonoBehaviour>().FirstOrDefault();
            if (script is null)
            {
                Notices.Tell($"{used.Name} looks like a singleton, so one was put in the scene", Concern.Reference);
                script = stage.AddScript(used);
            }
            if (!ReferenceEquals(script, stage.Script)) PlayerLoop.WakeFirst(script);
        }
    }

    /// <summary>The field holds the script itself, or something that the script sets when it wakes.</summary>
    static bool IsUsed(Type script, CallGraph reach) => reach.Fields.Read.Any(field =>
        field.IsStatic && !field.Name.StartsWith("<>", StringComparison.Ordinal)
        && (field.DeclaringType!.IsAssignableFrom(script)
            ? field.FieldType == script || IsSetOnWaking(field, script)
            : field.FieldType == script && IsSetOnWaking(field, script)));

    /// <summary>A number that is only counted up, as in `alive++`, needs no script to have a value.</summary>
    static bool IsSetOnWaking(FieldInfo field, Type script) => field.FieldType.IsValueType
        ? CallGraph.FromStart(script).Fields.AssignsFirst(field)
        : CallGraph.FromStart(script).Fields.Writes(field);
}
