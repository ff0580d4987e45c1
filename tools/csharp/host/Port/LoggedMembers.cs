// Most of the stand-in's members only log that they were called, or keep a value and log that. The
// C++ library has one mechanism for all of those, so a port must know which they are. No list is
// kept: a member's IL shows whether it does anything else.

namespace Host;

internal static class LoggedMembers
{
    /// <summary>What a getter calls if it only gives a kept value, or a fixed answer.</summary>
    static readonly string[] Reading = ["Alive", "Unmoved", "Assumed", "Assume"];

    /// <summary>What a method calls if it only logs its arguments.</summary>
    static readonly string[] Logging = [".ctor", "AppendLiteral", "AppendFormatted", "get_Name", "LogCall", "Log"];

    /// <summary>
    /// For a method that logs: the "arguments" that it shows. For one that gives a fixed answer, and for
    /// a property: the "unset" value. Null for any member that does more.
    /// </summary>
    public static Node? Describe(ISymbol symbol)
    {
        if (typeof(Journal).Assembly.GetType(TypeFacts.Identity(symbol.ContainingType)) is not { } owner) return null;
        if (symbol is IPropertySymbol { IsIndexer: false })
        {
            PropertyInfo property = owner.GetProperty(symbol.Name, ScriptAssembly.Declared)!;
            bool onlyLogs = property.SetMethod is not { } setter || CallsOf(setter).SequenceEqual(["Logged"]);
            return onlyLogs ? Answer(property.GetMethod!) : null;
        }
        if (symbol is not IMethodSymbol { MethodKind: MethodKind.Ordinary } wanted) return null;
        MethodInfo? method = Array.Find(owner.GetMethods(ScriptAssembly.Declared), one => one.Name == wanted.Name
            && one.GetParameters().Select(it => $"{it.ParameterType.Name} {it.Name}")
                .SequenceEqual(wanted.OriginalDefinition.Parameters.Select(it => $"{it.Type.MetadataName} {it.Name}")));
        return method == null ? null : method.ReturnType == typeof(void) ? Call(method) : Answer(method);
    }

    static Node? Answer(MethodInfo method)
    {
        Type owner = method.DeclaringType!;
        bool usesArguments = ArgumentsRead(method).Any();
        if (usesArguments || method.IsGenericMethod || owner.IsAbstract && !method.IsStatic) return null;
        bool readsOtherField = Instructions.MembersIn(method).OfType<FieldInfo>()
            .Any(field => !field.Name.EndsWith("BackingField", StringComparison.Ordinal));
        if (readsOtherField || !CallsOf(method).All(Reading.Contains)) return null;
        bool canMake = owner.IsValueType || owner.IsSubclassOf(typeof(UnityEngine.Object));
        if (!method.IsStatic && !canMake) return null;

        object? unset = method.Invoke(method.IsStatic ? null : Activator.CreateInstance(owner, nonPublic: true),
            [.. method.GetParameters().Select(_ => (object?)null)]);
        if (unset is null or string or bool or int or float or Enum) return new Node { ["unset"] = new[] { Constants.Of(unset) } };
        return GivenValues.PartsOf(unset) is { } parts ? new Node { ["unset"] = parts.Select(part => Constants.Of(part)).ToList() } : null;
    }

    static Node? Call(MethodInfo method)
    {
        string callee = $"{method.DeclaringType!.Name}.{method.Name}";
        string[] usual = ["", ", ", "q", ")", method.Name, callee, callee + "(", callee + "()"];
        List<string> literals = [.. CallGraph.Literals(method)];
        List<string> calls = CallsOf(method);
        if (calls.Count == 0 || !calls.All(Logging.Contains) || !literals.All(usual.Contains)) return null;

        // The C++ puts every string in quotes.
        List<int> shown = [.. ArgumentsRead(method)];
        int strings = shown.Select(index => method.GetParameters()[index].ParameterType)
            .Count(type => type == typeof(string) || type == typeof(UnityEngine.NameOrId) || type.IsGenericParameter);
        return strings == literals.Count(literal => literal == "q") ? new Node { ["arguments"] = shown } : null;
    }

    /// <summary>A note of Unity's garbage is no behaviour, and is left out.</summary>
    static List<string> CallsOf(MethodInfo method) =>
    [
        .. Instructions.MembersIn(method).OfType<MethodBase>()
            .Where(called => called.DeclaringType != typeof(Garbage)).Select(called => called.Name),
    ];

    static IEnumerable<int> ArgumentsRead(MethodInfo method) =>
        from step in Instructions.Of(method)
        let slot = step.Code == OpCodes.Ldarg_S || step.Code == OpCodes.Ldarga_S
            ? step.Operand
            : Array.IndexOf([OpCodes.Ldarg_0, OpCodes.Ldarg_1, OpCodes.Ldarg_2, OpCodes.Ldarg_3], step.Code)
        let index = method.IsStatic ? slot : slot - 1
        where index >= 0
        select index;
}
