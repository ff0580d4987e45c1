// What a value is and what it is made of, as far as a verdict compares it. It runs none of the script's
// code. tools/entry/anatomy.hpp says the same of a port's values, in the same words.
using UnityEngine.Events;
using UnityEngine.UI;
using Object = UnityEngine.Object;

namespace Host;

/// <summary>A member, or if it has no name, the item at that index.</summary>
internal readonly record struct Part(string? Name, object? Value, Type Declared, int Index = 0);

/// <summary>How a trace shows an object, a collection or a delegate. Its parts get paths of their own.</summary>
/// <param name="SameAs">The path at which the same object was met first, if that is another.</param>
/// <param name="Lambda">For a lambda: a hash of its code.</param>
internal sealed record Summary(string What, string? SameAs = null, string? Lambda = null)
{
    /// <summary>It agrees with any other summary.</summary>
    public static readonly Summary Any = new("(object)");
}

/// <summary>`script` is the instance that is traced, or null for a static class.</summary>
internal sealed class Anatomy(object? script, Type scriptClass, SceneRecord scene)
{
    /// <summary>One of the methods that a delegate calls.</summary>
    sealed record Call(MethodInfo Method, object? Target)
    {
        public bool IsLambda => Method.Name.StartsWith('<');
    }

    enum Kind { Plain, Named, Wait, Collection, Curve, Event, Delegate, Call, Fields, Unreadable }

    static readonly Dictionary<Type, Kind> kinds = [];
    static readonly Dictionary<Type, (string Name, FieldInfo Field)[]> fields = [];

    public static bool IsPlain(object value) => KindOf(value) == Kind.Plain;

    /// <summary>Whether it is of a library's class that may hold more than this can tell.</summary>
    public static bool IsUnreadable(object value) => KindOf(value) == Kind.Unreadable;

    /// <summary>Whether it matters that two references name this very object. Empty arrays are shared freely.</summary>
    public bool HasIdentity(object value) => KindOf(value) is Kind.Collection or Kind.Curve or Kind.Fields
        && value is not (ValueType or Array { Length: 0 }) && !ReferenceEquals(value, script);

    /// <summary>Of a value that is not plain. A class is named only where it is not the declared one.</summary>
    public Summary SummaryOf(object value, Type declared) => value switch
    {
        _ when ReferenceEquals(value, script) => new("this"),
        Object { IsDestroyed: true } => new("a destroyed object"),
        GameObject whole => new(scene.NameOf(whole)),
        Component part => new($"{scene.NameOf(part.gameObject)}.{(part is Transform ? nameof(Transform) : part.GetType().Name)}"),
        Object asset => new($"{asset.name} ({asset.GetType().Name})"),
        WaitForSeconds wait => new(Spelled.Yielded(wait)),
        WaitForSecondsRealtime wait => new($"WaitForSecondsRealtime({ExactText.Of(wait.waitTime)})"),
        MemberInfo member => new(member.Name),
        Delegate or UnityEventBase => new($"calls: {CallsOf(value).Length}"),
        Call { Target: Callback callback } => new(callback.Name),
        Call { IsLambda: true } call => Summary.Any with { Lambda = CodeHash.Of(call.Method) },
        Call { Method: { IsStatic: true, DeclaringType: { } owner } method } when owner != scriptClass =>
            new($"{owner.Name}.{method.Name}"),
        Call call => new(call.Method.Name),
        _ when Fingerprint.IsGenerated(value.GetType()) && value is IEnumerator => new(CallThatMade(value)),
        Array { Rank: > 1 } grid => new($"an array of {string.Join(" by ", Enumerable.Range(0, grid.Rank).Select(grid.GetLength))}"),
        _ when KindOf(value) is Kind.Collection or Kind.Curve => Summary.Any,
        _ when KindOf(value) == Kind.Fields && (value is ValueType || value.GetType() == declared) => new("an object"),
        _ => new(TypeNames.Of(value.GetType())),
    };

    public IEnumerable<Part> PartsOf(object value) => ReferenceEquals(value, script) ? [] : KindOf(value) switch
    {
        Kind.Collection => FieldsOf(value).Concat(ItemsOf((IEnumerable)value)),
        Kind.Curve => PartsOf((AnimationCurve)value),
        Kind.Event or Kind.Delegate => CallsOf(value).Select((call, index) =>
            new Part(null, new Call(call.Method, call.Target), typeof(Call), index)),
        Kind.Call when value is Call { IsLambda: false, Target: not (null or Callback) } call =>
            [new Part("Target", call.Target, typeof(object))],
        Kind.Call when value is Call { IsLambda: true, Target: { } closure } call =>
            CapturedBy(call.Method, closure).OrderBy(part => part.Name, StringComparer.Ordinal),
        Kind.Fields => FieldsOf(value),
        Kind.Named when value is Object { IsDestroyed: false } => value switch
        {
            Button button => [new Part(nameof(button.onClick), button.onClick, typeof(UnityEvent))],
            Toggle toggle => [new Part(nameof(toggle.onValueChanged), toggle.onValueChanged, typeof(UnityEvent<bool>))],
            Slider slider => [new Part(nameof(slider.onValueChanged), slider.onValueChanged, typeof(UnityEvent<float>))],
            _ => [],
        },
        _ => [],
    };

    /// <summary>"Move(3)". Once it has begun, its parameters are among its insides, and only the name is given.</summary>
    static string CallThatMade(object iterator)
    {
        FieldInfo[] all = Values.FieldsOf(iterator.GetType());
        string method = Machine.MethodIn(iterator.GetType().Name);
        if (Array.Find(all, field => field.Name == "<>1__state")?.GetValue(iterator) is not 0) return method;
        IEnumerable<string> arguments = all.Where(field => !field.Name.StartsWith('<'))
            .Select(field => Values.ToJson(field.GetValue(iterator), field.FieldType).Text);
        return $"{method}({string.Join(", ", arguments)})";
    }

    /// <summary>The variables that a lambda uses. A delegate among them may be the lambda itself, and is left out.</summary>
    static IEnumerable<Part> CapturedBy(MethodInfo lambda, object closure) =>
        from field in Instructions.MembersIn(lambda).OfType<FieldInfo>().Distinct()
        where Fingerprint.IsGenerated(field.DeclaringType!) && field.DeclaringType!.IsInstanceOfType(closure)
            && !field.FieldType.IsSubclassOf(typeof(Delegate)) && !field.Name.StartsWith('<')
        let value = field.GetValue(closure)
        from part in Fingerprint.IsGenerated(field.FieldType) && value != null
            ? CapturedBy(lambda, value) // The closure of an outer scope.
            : [new Part(field.Name, value, field.FieldType)]
        select part;

    static Kind KindOf(object value) =>
        kinds.TryGetValue(value.GetType(), out Kind known) ? known : kinds[value.GetType()] = Classify(value, value.GetType());

    static Kind Classify(object value, Type type) => value switch
    {
        _ when type.IsPrimitive && value is not (IntPtr or UIntPtr) => Kind.Plain,
        string or Enum or decimal or StringBuilder or Vector2 or Vector3 or Quaternion or Color => Kind.Plain,
        Call => Kind.Call,
        Delegate => Kind.Delegate,
        UnityEventBase => Kind.Event,
        AnimationCurve => Kind.Curve,
        ScriptableObject => Kind.Fields,
        Object or MemberInfo => Kind.Named,
        // Where an iterator stands, and what a wait tests, are the insides of a coroutine.
        IEnumerator when Fingerprint.IsGenerated(type) => Kind.Wait,
        YieldInstruction or CustomYieldInstruction when !Slot.IsUsers(type) => Kind.Wait,
        IEnumerable when IsLibraryCollection(type) => Kind.Collection,
        IntPtr or UIntPtr => Kind.Unreadable,
        _ when Slot.IsUsers(type) || type.IsValueType || type == typeof(object)
            || type.Assembly == typeof(Object).Assembly || type.Name.StartsWith("Tuple`", StringComparison.Ordinal) => Kind.Fields,
        _ => Kind.Unreadable,
    };

    /// <summary>A class of the user's counts if it derives from one, and leaves the walking to that.</summary>
    static bool IsLibraryCollection(Type type) => type.IsArray || (Slot.IsUsers(type)
        ? IsLibraryCollection(type.BaseType!) && !type.GetMethods(ScriptAssembly.Declared)
            .Any(method => method.Name.EndsWith(nameof(IEnumerable.GetEnumerator), StringComparison.Ordinal))
        : type.Namespace?.StartsWith("System.Collections", StringComparison.Ordinal) == true);

    /// <summary>By name, so that the order of their declarations does not matter.</summary>
    static IEnumerable<Part> FieldsOf(object value)
    {
        Type type = value.GetType();
        if (!fields.TryGetValue(type, out (string Name, FieldInfo Field)[]? known))
        {
            bool takesLibrarys = KindOf(value) == Kind.Fields && value is not Object;
            fields[type] = known = [.. Slot.Named(Values.DeclaredAndInherited(type)
                .Where(field => (takesLibrarys || Slot.IsUsers(field.DeclaringType!)) && !field.FieldType.IsPointer))];
            Array.Sort(known, (a, b) => string.CompareOrdinal(a.Name, b.Name));
        }
        return known.Select(one => new Part(one.Name, one.Field.GetValue(value), one.Field.FieldType));
    }

    static IEnumerable<Part> ItemsOf(IEnumerable collection)
    {
        Type[] interfaces = collection.GetType().GetInterfaces();
        Type? Generic(Type wanted) => Array.Find(interfaces, one => one.IsGenericType && one.GetGenericTypeDefinition() == wanted);
        Type item = collection.GetType().GetElementType() ?? Generic(typeof(IEnumerable<>))?.GetGenericArguments()[0] ?? typeof(object);

        IEnumerable<object?> items = collection.Cast<object?>();
        int count = (collection as ICollection)?.Count ?? items.Count();
        yield return new Part("Count", count, typeof(int));

        // Two sets or dictionaries are equal in whatever order they were filled.
        if (count <= StateRecord.MostValues && collection is IDictionary) items = InOrder(items, KeyOf);
        else if (count <= StateRecord.MostValues && Generic(typeof(ISet<>)) != null) items = InOrder(items, key => key);
        int index = 0;
        foreach (object? each in items) yield return new Part(null, each, item, index++);
    }

    static object? KeyOf(object? entry) => entry!.GetType().GetProperty(nameof(DictionaryEntry.Key))!.GetValue(entry);

    /// <summary>Those whose keys are not plain keep their order.</summary>
    static IEnumerable<object?> InOrder(IEnumerable<object?> items, Func<object?, object?> keyOf) => items.OrderBy(
        item => keyOf(item) is { } key && IsPlain(key) ? Values.ToJson(key, key.GetType()).Text : "",
        StringComparer.Ordinal);

    static IEnumerable<Part> PartsOf(AnimationCurve curve) =>
    [
        new("length", curve.length, typeof(int)),
        new("postWrapMode", (int)curve.postWrapMode, typeof(int)),
        new("preWrapMode", (int)curve.preWrapMode, typeof(int)),
        .. Enumerable.Range(0, curve.length).Select(index => new Part(null, curve[index], typeof(Keyframe), index)),
    ];

    static Delegate[] CallsOf(object value) =>
        (value as Delegate ?? ((UnityEventBase)value).Listeners)?.GetInvocationList() ?? [];
}
