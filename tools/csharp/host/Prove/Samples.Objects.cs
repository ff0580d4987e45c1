// Makes up objects. The early sets make one as its author meant: with a constructor, and calls of its
// Add. Many objects refuse that, or come to have items in some other way. So late sets also fill all
// the fields directly. That may break the class's invariants, but it does so on both sides alike.
using System.Text.RegularExpressions;

namespace Host;

/// <summary>A call or an assignment that puts something into a new object.</summary>
internal sealed record Change(string Text, Action<object, Inspector> Apply)
{
    /// <summary>An object may refuse one, such as a second item with the same key, and is of use all the same.</summary>
    public static object ApplyAll(List<Change> changes, object target, Inspector inspector)
    {
        foreach (Change change in changes) Lockstep.Attempt(() => { change.Apply(target, inspector); return null; });
        return target;
    }
}

internal sealed partial class Samples
{
    /// <summary>The name of the object that a method belongs to. Its constructor's arguments are as deep as the method's own.</summary>
    public const string Receiver = "this";

    const int EarlySets = 8;

    public bool IsLate => set > EarlySets;

    /// <summary>Whether a method of this name is taken to put an item into a collection.</summary>
    public static bool IsFiller(string method) => Regex.IsMatch(method, "^(Add|Insert|Push|Enqueue|Append|Put)([A-Z]|$)");

    public static string TextOfNew(Type type, IEnumerable<(ParameterInfo Parameter, Sample Value)> arguments, List<Change> changes) =>
        $"new {TypeNames.Of(type)}({string.Join(", ", arguments.Select(one => $"{one.Parameter.Name}: {one.Value.Text}"))}){TextOf(changes)}";

    /// <summary>An object of one of these types. Null if that has no constructor to call.</summary>
    public Sample? ObjectOf(Type[] types, string name, int depth)
    {
        Type type = Pick(types);
        if (Inspector.IsReference(type)) return Of(type, name, depth);
        MethodBase[] constructors = Callable(type.GetConstructors(ScriptAssembly.Declared & ~BindingFlags.Static));

        // Late sets take turns: every object is filled directly, then only the outermost, then none.
        bool isTurnOfFields = IsLate && (set % 3 == 0 || (set % 3 == 1 && depth == 0));
        if (Stubs.IsStub(type) || (IsWhollyUsers(type) && (isTurnOfFields || constructors.Length == 0))) return Filled(type, name, depth);
        if (constructors.Length == 0) return null;

        var constructor = (ConstructorInfo)Pick(constructors);
        bool isTuple = ValueParser.IsTuple(type);
        Sample[] arguments = ArgumentsFor(constructor, isTuple || name == Receiver ? depth : depth + 1);
        List<Change> changes = type.IsValueType ? [] : ChangesTo(type, depth);
        return new(isTuple ? $"({TextOf(arguments)})" : TextOfNew(type, constructor.GetParameters().Zip(arguments, ValueTuple.Create), changes),
            inspector => Change.ApplyAll(changes, constructor.Invoke(Make(arguments, inspector)), inspector));
    }

    /// <summary>Calls of its Add and the like. If it has none, values for those of its fields that other code can assign.</summary>
    public List<Change> ChangesTo(Type type, int depth)
    {
        if (depth + 1 >= MostDepth) return [];
        List<Change> changes = [];
        IEnumerable<MethodInfo> fillers = type.GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).Where(method =>
            (method.IsPublic || method.IsAssembly) && !method.IsGenericMethod && IsFiller(method.Name) && method.GetParameters().Length > 0);
        foreach (MethodBase[] overloads in Callable(fillers).GroupBy(method => method.Name).Select(group => group.ToArray())
            .Take(Slot.IsUsers(type) ? 3 : 1))
        {
            MethodBase filler = Pick(overloads);
            for (int count = Pick(Lengths) + 1; count > 0; count--)
            {
                Sample[] items = ArgumentsFor(filler, depth + 1);
                changes.Add(new($"{filler.Name}({TextOf(items)})", (target, inspector) => filler.Invoke(target, Make(items, inspector))));
            }
        }
        return changes.Count > 0 ? changes : Assignments(type, depth, field => !field.IsInitOnly
            && (!field.IsPrivate || field.DeclaringType!.GetMethod("set_" + Slot.NameOf(field), ScriptAssembly.Declared) is { IsPrivate: false }));
    }

    /// <summary>A tuple, a collection of the library's, or an object of the user's. An IntPtr stays zero.</summary>
    Sample? Instance(Type wanted, string name, int depth) => wanted.IsPrimitive || (depth >= MostDepth && !ValueParser.IsTuple(wanted)) ? null
        : TypeChoices.Implementing(wanted, users) is [_, ..] types ? ObjectOf(types, name, depth) : null;

    /// <summary>No constructor runs. A stub makes up the result of each call when that comes.</summary>
    Sample Filled(Type type, string name, int depth)
    {
        // Code often tests a field for null, so late sets leave one in six unassigned.
        List<Change> changes = Assignments(type, depth, field => !Stubs.IsStub(field.DeclaringType!) && !(IsLate && Roll(6) == 0));
        return new($"a {TypeNames.Of(type)}{TextOf(changes)}", inspector =>
        {
            object made = RuntimeHelpers.GetUninitializedObject(type);
            var results = new Samples(set, twin, users);
            Stubs.Connect(made, (method, arguments, result) =>
            {
                NoteCall($"{name}.{method}", arguments);
                return result == typeof(void) ? null : results.Of(result, $"{name}.{method}", depth + 1).Make(inspector);
            });
            return Change.ApplyAll(changes, made, inspector);
        });
    }

    List<Change> Assignments(Type type, int depth, Func<FieldInfo, bool> isWanted) =>
    [
        .. from field in Slot.FieldsOf(type)
           where isWanted(field) && CanBeBoxed(field.FieldType)
           let value = Of(field.FieldType, Slot.NameOf(field), depth + 1)
           select new Change($"{Slot.NameOf(field)} = {value.Text}", (target, inspector) => field.SetValue(target, value.Make(inspector))),
    ];

    /// <summary>A base class of the library's, such as a List, needs its constructor.</summary>
    static bool IsWhollyUsers(Type type) => Slot.IsUsers(type) && (type.IsValueType || type.BaseType == typeof(object) || IsWhollyUsers(type.BaseType!));

    /// <summary>The public ones first, and then by their number of parameters.</summary>
    static MethodBase[] Callable(IEnumerable<MethodBase> methods) =>
    [
        .. methods.Where(method => (method.IsPublic || Slot.IsUsers(method.DeclaringType!)) && OutsideWorld.MayCall(method)
                && method.GetParameters().All(one => CanBeBoxed(one.ParameterType)))
            .OrderBy(method => (!method.IsPublic, method.GetParameters().Length, method.MetadataToken)),
    ];

    Sample[] ArgumentsFor(MethodBase method, int depth) =>
        Array.ConvertAll(method.GetParameters(), parameter => Of(parameter.ParameterType, parameter.Name!, depth));

    static string TextOf(List<Change> changes) => changes.Count == 0 ? "" : $" {{ {string.Join(", ", changes.Select(change => change.Text))} }}";
}
