// Which fields a port is given. It keeps its own initializers, so that an edit to one shows. So it gets
// only what --set or the project has set, and, where it has no value of its own, what the inspector
// makes up for a serialized field.
using UnityEngine.Events;
using Object = UnityEngine.Object;

namespace Host;

internal sealed class GivenFields(Scenario scenario, GivenValues values)
{
    /// <summary>Each --set name as its steps: "stops[1].delay" is stops, 1 and delay.</summary>
    readonly List<string[]> paths =
        [.. scenario.Values.Keys.Select(path => path.Split(['.', '[', ']'], StringSplitOptions.RemoveEmptyEntries))];

    /// <summary>The objects that are being written, so that a ring of them ends.</summary>
    readonly HashSet<object> open = new(ReferenceEqualityComparer.Instance);

    public Node OfTracedScript(object script)
    {
        // A name may also come back to the script by way of another, as "boss.target.speed" does.
        bool MayComeBack(string[] path) => path[0] == script.GetType().Name || Slot.FieldsOf(script.GetType()).Any(field =>
            Slot.NameOf(field) == path[0] && Inspector.IsReference(Lists.ElementOf(field.FieldType) ?? field.FieldType));
        Node fields = FieldsOf(script, [.. paths, .. paths.Where(MayComeBack).SelectMany(Tails)]);
        foreach (FieldInfo field in script is MonoBehaviour ? [] : FieldsThatArgumentsReach(script.GetType()))
        {
            fields[Slot.NameOf(field)] = values.Of(field.GetValue(script));
        }
        return fields;
    }

    /// <summary>A name reaches it through a field or by its class, so its own steps are the last of that name's.</summary>
    public Node OfOtherScript(object script) => FieldsOf(script, [.. paths.SelectMany(Tails)]);

    public Node OfArgument(ParameterInfo parameter, object? value) =>
        Given(value, [[], .. After(parameter.Name!, paths)], isSerialized: true)!;

    /// <summary>By "Class.field".</summary>
    public Node OfStatics(Type script)
    {
        var statics = new Node();
        foreach (Type type in script.Assembly.GetTypes().Where(type => !type.ContainsGenericParameters))
        {
            List<string[]> toClass = [.. After(type.Name, paths), .. type.IsAssignableFrom(script) ? paths : []];
            foreach (FieldInfo field in type.GetFields(ScriptAssembly.Declared & ~BindingFlags.Instance))
            {
                if (After(Slot.NameOf(field), toClass) is not [_, ..] toField) continue;
                statics[$"{type.Name}.{Slot.NameOf(field)}"] = Given(field.GetValue(null), toField, isSerialized: false);
            }
        }
        return statics;
    }

    static IEnumerable<string[]> Tails(string[] path) => Enumerable.Range(1, path.Length - 1).Select(start => path.Skip(start).ToArray());

    /// <summary>What remains of the paths that begin with this step.</summary>
    static List<string[]> After(string step, List<string[]> paths) =>
        [.. from path in paths where path.Length > 0 && path[0] == step select path.Skip(1).ToArray()];

    Node FieldsOf(object owner, List<string[]> settings)
    {
        // What a property's setter has changed is not known, unless it is only { get; set; }.
        List<FieldInfo> all = [.. Slot.FieldsOf(owner.GetType())];
        bool hasSetProperty = owner.GetType().GetProperties(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Any(property => Slot.IsUsers(property.DeclaringType!) && After(property.Name, settings).Count > 0
                && !all.Exists(field => Slot.NameOf(field) == property.Name));
        if (hasSetProperty) return values.OfFields(owner, all);

        var fields = new Node();
        if (!open.Add(owner)) return fields;
        foreach (FieldInfo field in all)
        {
            string name = Slot.NameOf(field);
            fields[name] = Given(field.GetValue(owner), After(name, settings), Inspector.IsSerialized(field));
        }
        open.Remove(owner);
        return fields;
    }

    /// <summary>`settings` lead on from the value, and an empty one sets the whole of it. Null if the port gets nothing.</summary>
    Node? Given(object? value, List<string[]> settings, bool isSerialized)
    {
        bool isWhole = settings.Exists(rest => rest.Length == 0);
        if (settings.Count == 0 && !(isSerialized && MayBeMadeUp(value))) return null;
        if (IsUsersData(value))
        {
            var data = new Node { ["fields"] = FieldsOf(value!, settings) };
            // The inspector makes such a class without running any initializer.
            if (!Inspector.HasDefaultConstructor(value!.GetType())) data["if_new"] = values.Of(value);
            return data;
        }
        if (value is IList items && (isWhole || MayBeMadeUp(value)) && value is not Array { Rank: > 1 })
        {
            return new Node
            {
                ["items"] = Enumerable.Range(0, items.Count)
                    .Select(index => Given(items[index], [[], .. After(Text(index), settings)], isSerialized: true)).ToList(),
                ["if_unset"] = isWhole ? null : true,
            };
        }
        if (!isWhole && settings.Count > 0 && ChangedParts(value, settings) is { } parts) return new Node { ["parts"] = parts };

        Node whole = values.Of(value);
        if (settings.Count == 0 && value is not UnityEventBase) whole["if_unset"] = true;
        return whole;
    }

    /// <summary>The items of a list, or the numbers of a vector, by their indices. Null if it has other parts.</summary>
    Node? ChangedParts(object? value, List<string[]> settings)
    {
        IList? parts = value as IList ?? (value is Vector2 or Vector3 or Quaternion or Color ? GivenValues.PartsOf(value) : null);
        var changed = new Node();
        int used = 0;
        for (int index = 0; index < parts?.Count; index++)
        {
            string step = value is IList ? Text(index) : (value is Color ? "rgba" : "xyzw").Substring(index, 1);
            if (After(step, settings) is not [_, ..] rests) continue;
            changed[Text(index)] = Given(parts[index], rests, isSerialized: true);
            used += rests.Count;
        }
        return used == settings.Count ? changed : null;
    }

    static string Text(int index) => index.ToString(CultureInfo.InvariantCulture);

    static bool IsUsersData(object? value) =>
        value is not (null or Object or UnityEventBase or Enum or Delegate or Array) && Slot.IsUsers(value.GetType());

    /// <summary>Whether the inspector gives such a value to a field that has none.</summary>
    static bool MayBeMadeUp(object? value) => value is "" or Object or UnityEventBase or AnimationCurve { length: 0 }
        || (value is IList items && items.Cast<object?>().All(item => item is Object))
        || (IsUsersData(value) && value!.GetType().IsDefined(typeof(SerializableAttribute), inherit: false));

    /// <summary>
    /// A port is made without arguments. So it is given the fields that such a constructor, or what that calls,
    /// names after the initializers have run. They run before the call of the base class's constructor.
    /// </summary>
    static HashSet<FieldInfo> FieldsThatArgumentsReach(Type script)
    {
        HashSet<FieldInfo> fields = [];
        HashSet<MethodBase> seen = [];
        var pending = new Stack<MethodBase>(script.GetConstructors(ScriptAssembly.Declared).Where(one => one.GetParameters().Length > 0));
        while (pending.TryPop(out MethodBase? method))
        {
            if (!seen.Add(method)) continue;
            IEnumerable<Instruction> body = Instructions.Of(method).SkipWhile(one => method.IsConstructor
                && !(one.Code == OpCodes.Call && Instructions.Member(method, one) is ConstructorInfo next && next.DeclaringType!.IsAssignableFrom(script)));
            foreach (MemberInfo? member in body.Select(one => Instructions.Member(method, one)))
            {
                if (member?.DeclaringType is not { } owner || !Slot.IsUsers(owner) || !owner.IsAssignableFrom(script)) continue;
                if (member is MethodBase callee) pending.Push(callee);
                else if (member is FieldInfo { IsStatic: false } field) fields.Add(field);
            }
        }
        return fields;
    }
}
