// The --call values: methods of the script that the rest of the game would call, each in its frame.

namespace Host;

internal sealed class Calls
{
    readonly List<(MethodInfo Method, int Frame)> calls = [];

    public Calls(Type script, Scenario scenario, ScriptAssembly assembly)
    {
        foreach ((string name, int frame) in scenario.Calls)
        {
            MethodInfo method = Find(script, name, scenario, assembly);
            if (frame <= scenario.Frames) calls.Add((method, frame));
            else Notices.Tell($"--call {name}@{frame} is after the frame limit", Concern.Start);
        }
        Graph = CallGraph.From(script, Methods);
    }

    public IEnumerable<MethodInfo> Methods => calls.Select(call => call.Method).Distinct();

    /// <summary>What the calls might come to call.</summary>
    public CallGraph Graph { get; }

    public bool HasMoreToCome => calls.Exists(call => call.Frame > Clock.Frame);

    /// <summary>In the order in which they were given.</summary>
    public IEnumerable<MethodInfo> DueNow() =>
        calls.Where(call => call.Frame == Clock.Frame).Select(call => call.Method);

    static MethodInfo Find(Type script, string name, Scenario scenario, ScriptAssembly assembly)
    {
        List<MethodInfo> callable =
        [
            .. Messages.MethodsOf(script).Where(method =>
                method is { IsAbstract: false, IsGenericMethod: false, IsSpecialName: false, Name: [not '<', ..] }),
        ];
        if (callable.Where(method => method.Name == name).MaxBy(method => scenario.FitOf(method)) is { } found) return found;

        string? whyLeftOut = Array.Find(assembly.DroppedCode,
            notice => notice.Contains($" the method {name}:", StringComparison.Ordinal));
        throw new UserError($"--call {name}: " + (whyLeftOut
            ?? $"{script.Name} has no such method" + Spelling.Hint(name, callable.Select(method => method.Name))));
    }
}
