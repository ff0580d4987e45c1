// The --set values whose name begins with neither a field of the script nor a parameter:
//
//   transform.position, Light.intensity    a component of the stage object
//   objects.Door.position                  an object that a search will find
//   Scoreboard.points                      a static field, or that field of every Scoreboard
//   Animator=null                          no component of that class is made up

namespace Host;

internal sealed class OtherSettings(GameObject stage, Type scriptType, Inspector inspector)
{
    sealed record ForScripts(Type Class, string Path, string Text, bool IsSaved);

    readonly List<ForScripts> forScripts = [];
    readonly HashSet<string> applied = [];

    /// <summary>The typed ones for a class of which the scene has had no script.</summary>
    public IEnumerable<string> Unused => forScripts.Where(one => !one.IsSaved).Select(one => one.Path).Except(applied);

    /// <summary>One of the user's, or else a component of the stand-in's.</summary>
    public static Type? ClassNamed(string name, Type scriptType) =>
        Array.Find(scriptType.Assembly.GetTypes(), type => type.Name == name && !type.ContainsGenericParameters)
        ?? Array.Find(typeof(Component).Assembly.GetExportedTypes(),
            type => type.Name == name && type.IsSubclassOf(typeof(Component)));

    /// <summary>If the path names an instance field of another script's class, keeps it for ApplyTo.</summary>
    public bool TryKeepForScripts(string path, string text, bool isSaved)
    {
        Type? type = path.Contains('.') ? ClassNamed(ValuePath.Head(path), scriptType) : null;
        if (type == null || !Slot.IsUsers(type) || !type.IsSubclassOf(typeof(MonoBehaviour))) return false;
        if (Slot.Find(type, owner: null, SecondPart(path)) != null) return false;
        forScripts.Add(new(type, path, text, isSaved));
        return true;
    }

    /// <summary>False if the path has none of the other forms.</summary>
    public bool TryAssign(string path, string text)
    {
        (string head, string next) = (ValuePath.Head(path), SecondPart(path));
        Type? type = head == "transform" ? typeof(Transform) : ClassNamed(head, scriptType);
        if (head == path)
        {
            if (text != "null" || type == typeof(Transform) || type?.IsSubclassOf(typeof(Component)) != true) return false;
            World.Absent.Add(type);
        }
        else if (head == SettingPaths.ByName)
        {
            if (next == "" || !path.StartsWith($"{head}.{next}.", StringComparison.Ordinal))
            {
                throw new UserError($"--set {path}: name an object and a part of it, as in {head}.Door.position");
            }
            if (!World.Objects.Exists(each => each.name == next)) World.Unclaimed[next] = GameObject.FindOrMake(next);
            AssignWithin(GameObject.FindOrMake(next), $"{head}.{next}", path, text);
        }
        else if (type == null) return false;
        else if (!Slot.IsUsers(type)) AssignWithin(stage.GetComponent(type), head, path, text);
        else if (Slot.Find(type, owner: null, next) is { } shared)
        {
            ValuePath.Assign(shared with { Name = $"{head}.{next}" }, path, text, inspector);
        }
        else throw new UserError($"--set {path}: {head} has no static field {next} that the script's code uses");
        return true;
    }

    /// <summary>Call it for each other script that joins the scene. Saved values are not inherited.</summary>
    public void ApplyTo(MonoBehaviour other)
    {
        using var silence = new Journal.Silence();
        foreach (ForScripts setting in forScripts.OrderBy(one => !one.IsSaved))
        {
            if (setting.IsSaved ? setting.Class != other.GetType() : !setting.Class.IsInstanceOfType(other)) continue;
            applied.Add(setting.Path);
            try
            {
                AssignWithin(other, setting.Class.Name, setting.Path, setting.Text);
            }
            catch (UserError) when (setting.IsSaved)
            {
                // A trace may have been saved before the field was renamed.
            }
        }
    }

    static string SecondPart(string path) => ValuePath.Head(path[Math.Min(ValuePath.Head(path).Length + 1, path.Length)..]);

    void AssignWithin(UnityEngine.Object? owner, string name, string path, string text) =>
        ValuePath.Assign(new Slot(name, typeof(object), () => owner, _ => { }), path, text, inspector);
}
