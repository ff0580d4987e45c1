// Turns what the profiler saw into what a user is told: whether the script is charged for an object
// at all, what kind of object it is, and which line made it.
#if MONO
namespace Host;

internal sealed class Origins(ScriptAssembly assembly)
{
    /// <summary>The methods are tokens, or 0. Callee is the class that the line called.</summary>
    public readonly record struct Key(
        Type Type, Type? Callee, int ScriptMethod, int IlOffset, int StandInMethod);

    static readonly Module StandIn = typeof(Coroutine).Module;

    readonly Dictionary<Key, Origin?> known = [];

    /// <summary>
    /// The declaration of the iterator that the engine made last. Its Coroutine goes on that line
    /// too.
    /// </summary>
    SourcePlace? lastIterator;

    /// <summary>Null if the object is not the script's to pay for.</summary>
    public Origin? Of(Key key)
    {
        if (key.ScriptMethod == 0) return OfCoroutineStartedByEngine(key.Type);
        return known.TryGetValue(key, out Origin? origin) ? origin : known[key] = Find(key);
    }

    Origin? OfCoroutineStartedByEngine(Type type)
    {
        bool isWrapper = type == typeof(Coroutine);
        if (!isWrapper && !Slot.IsUsers(type)) return null;
        if (!isWrapper) lastIterator = assembly.DeclarationOf(type);
        return new Origin(KindOf(type), TypeNames.Of(type), lastIterator, null, isWrapper);
    }

    Origin? Find(Key key)
    {
        // The runtime makes one object for each type or member, when it is first asked about.
        if (key.Type.IsSubclassOf(typeof(MemberInfo))) return null;
        bool isMadeByStandIn = key.StandInMethod != 0 && !Slot.IsUsers(key.Type);
        if (isMadeByStandIn && !Returns(StandIn.ResolveMethod(key.StandInMethod), key.Type))
        {
            return null;
        }

        MethodBase method = assembly.Assembly.ManifestModule.ResolveMethod(key.ScriptMethod);
        string? use = key.Callee?.Namespace == "System.Linq"
            ? "LINQ"
            : Statement.At(assembly, method, key.IlOffset).UseOf(key.Type);
        string name = isMadeByStandIn && key.Type.Name.StartsWith('<')
            ? key.Type.DeclaringType!.Name + ".Enumerator"
            : TypeNames.Of(key.Type);
        return new Origin(KindOf(key.Type), name,
            assembly.PlaceOf(method, key.IlOffset), use, isMadeByStandIn);
    }

    /// <summary>
    /// Unity too must allocate what its method returns, such as a Coroutine or an array of
    /// components, and what a pool is asked for. Anything else that the stand-in makes is its own.
    /// </summary>
    static bool Returns(MethodBase method, Type type) =>
        type == typeof(Coroutine) || method.DeclaringType?.Namespace == "UnityEngine.Pool"
        || (method is MethodInfo { ReturnType: var returned }
            && (returned.IsArray ? type.IsArray : returned.IsAssignableFrom(type)));

    /// <summary>The same words as for a lowered machine's objects, where there is one.</summary>
    static string KindOf(Type type) => type switch
    {
        _ when type == typeof(string) => "string",
        _ when type == typeof(Coroutine) => "Coroutine",
        _ when type.IsSubclassOf(typeof(YieldInstruction))
            || type.IsSubclassOf(typeof(CustomYieldInstruction)) => "wait object",
        _ when type.IsSubclassOf(typeof(Delegate)) => "delegate",
        _ when type.Name.StartsWith("<>c", StringComparison.Ordinal) => "closure",
        _ when type.IsAssignableTo(typeof(IEnumerator)) =>
            Slot.IsUsers(type) && type.Name.StartsWith('<') ? "state machine" : "enumerator",
        { IsValueType: true } => "box",
        { IsArray: true } => "array",
        _ => "object",
    };
}
#endif
