// The arguments that only the user can give. All that a run will need are asked for at once.

namespace Host;

internal static class MissingArguments
{
    /// <summary>`typed` has the names of the user's --set values.</summary>
    public static IEnumerable<ParameterInfo> Of(MethodBase method, IEnumerable<string> typed) =>
        from parameter in method.GetParameters()
        where !parameter.IsOptional && !Inspector.CanMake(Stage.Plain(parameter.ParameterType))
        where !typed.Any(path => ValuePath.Head(path) == parameter.Name)
        select parameter;

    /// <summary>Those of the constructor, of the methods that --call names, and of a coroutine that is started directly.</summary>
    public static IEnumerable<ParameterInfo> OfRun(Subject subject, List<MethodInfo> called, IEnumerable<string> typed) =>
        called.Prepend<MethodBase?>(subject.ConstructorFor(typed))
            .Append(IsStartedDirectly(subject, called) ? subject.Coroutine : null)
            .OfType<MethodBase>().SelectMany(method => Of(method, typed));

    public static List<Flag> FlagsFor(IEnumerable<ParameterInfo> missing) =>
    [
        .. missing.DistinctBy(parameter => parameter.Name).Select(parameter => new Flag(
            "--set", $"{parameter.Name}={ValueParser.Suggestion(Stage.Plain(parameter.ParameterType), parameter.Name!)}")),
    ];

    /// <summary>The hint is added to the message.</summary>
    public static MissingFlags Error(List<ParameterInfo> missing, string hint)
    {
        List<string> methods = [.. missing.Select(parameter => Coroutines.Signature((MethodBase)parameter.Member)).Distinct()];
        List<Flag> flags = FlagsFor(missing);
        string typed = string.Join(' ', flags.Select(flag => $"{flag.Name} {ValueParser.ForAShell(flag.Value)}"));
        return new MissingFlags(
            $"{string.Join(" and ", methods)} {(methods.Count == 1 ? "needs" : "need")} arguments: add {typed}{hint}", [flags]);
    }

    /// <summary>Whether no code of the script is sure to be given the chance to start it.</summary>
    static bool IsStartedDirectly(Subject subject, List<MethodInfo> called)
    {
        if (subject.Coroutine is not { } coroutine) return false;
        Type script = subject.Class;
        return !CallGraph.FromStart(script).Reaches(coroutine) && !CallGraph.From(script, called).Reaches(coroutine)
            && !new Starters(script, coroutine).IsSoleSureToStartIt;
    }
}
