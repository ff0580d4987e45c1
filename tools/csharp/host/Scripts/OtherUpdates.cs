// A script's references lead to other scripts of its project, such as the player or a manager. Those
// are made up, and lack their own values and scene, so their Update would mostly fill the trace with
// exceptions. Each is woken, but it gets Update only if that can matter to the script that is traced.

namespace Host;

/// <summary>`ownCode` is what the traced script's methods can reach, without other scripts' messages.</summary>
internal sealed class OtherUpdates(ScriptAssembly assembly, CallGraph ownCode)
{
    readonly Dictionary<Type, bool> known = [];

    /// <summary>It matters if one side changes a field that the other reads, or if the user named its file.</summary>
    public bool GetsUpdate(Type script)
    {
        if (known.TryGetValue(script, out bool gets)) return gets;
        FieldUses update = CallGraph.FromUpdate(script).Fields;
        bool hasUpdate = Messages.MethodsOf(script).Any(method => CallGraph.IsUpdate(method.Name));
        return known[script] = !hasUpdate || assembly.IsInNamedFile(script)
            || update.Read.Any(ownCode.Fields.MayChange) || ownCode.Fields.Read.Any(update.MayChange);
    }

    /// <summary>Call it after the last frame.</summary>
    public void TellOfThoseWithoutUpdate()
    {
        string names = string.Join(", ", known.Where(script => !script.Value).Select(script => script.Key.Name));
        if (names == "") return;
        Notices.Tell($"the Update of the made-up {names} was not run, because it shares no field with the script; "
            + "to run it, add its file to the command", Concern.Assumption);
    }
}
