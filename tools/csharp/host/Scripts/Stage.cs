// Puts a script on an object of its own and does what its author did in Unity's editor: fills in
// the serialized fields, and then applies the --set values.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;

namespace Host;

/// <summary>A quiet stage gives no notices: the catalog's effects need none.</summary>
internal sealed class Stage(Subject subject, Dictionary<string, string> values, bool isQuiet)
{
    /// <summary>Runs the coroutines of a class that is no MonoBehaviour.</summary>
    sealed class Runner : MonoBehaviour;

    Inspector inspector = null!;

    public Type ScriptType => subject.Class;

    /// <summary>The script that was built last.</summary>
    public MonoBehaviour Script { get; private set; } = null!;

    /// <summary>
    /// The instance of the subject's class: the script, as a rule. Null if static.
    /// </summary>
    public object? Target { get; private set; }

    ParameterInfo[] Parameters => subject.Coroutine?.GetParameters() ?? [];

    public MonoBehaviour Build()
    {
        var stage = new GameObject(ScriptType.Name) { IsStage = true, IsGiven = true };
        inspector = new Inspector(stage, values.Keys, isQuiet);
        World.Inspect = script => inspector.Fill(script, $"{script.name}.");
        Construct(stage);
        if (Target != null) inspector.Fill(Target, "");

        foreach ((string path, string text) in OrderedValues())
        {
            if (Slot.Find(ScriptType, Target, ValuePath.Head(path)) is { } slot)
            {
                ValuePath.Assign(slot, path, text, inspector);
            }
            else if (!IsParameter(path)) AssignOnStage(path, text);
        }
        return Script;
    }

    /// <summary>`Manager.Instance` works only if a Manager is in the scene to wake up.</summary>
    public void AddSingletons(IEnumerable<Type> behaviours)
    {
        const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public
            | BindingFlags.NonPublic | BindingFlags.FlattenHierarchy;
        foreach (Type type in behaviours)
        {
            bool isSingleton = type.GetFields(Statics).Any(field => field.FieldType == type);
            if (!isSingleton || World.Objects.Exists(o => o.FindComponent(type) != null)) continue;
            Replies.Notice($"{type.Name} looks like a singleton, so one was put in the scene");
            inspector.Reference(type, type.Name, type.Name);
        }
    }

    /// <summary>
    /// The coroutine's real caller would first have run some Init, which typically fetches the
    /// object's own components. This does that for those it uses and that are still null.
    /// </summary>
    public void FetchComponents(MethodInfo coroutine)
    {
        foreach (FieldInfo field in CallGraph.From(ScriptType, coroutine).FieldsOnlyRead)
        {
            (string name, Type type) = (Slot.NameOf(field), field.FieldType);
            if (!Inspector.IsReference(type) || Slot.IsUsers(type)) continue;
            if (!field.DeclaringType!.IsInstanceOfType(Target)) continue;
            if (field.GetValue(Target) != null || values.ContainsKey(name)) continue;

            field.SetValue(Target, inspector.Reference(type, name, "self"));
            Replies.Notice($"nothing had assigned {name}, so it is the stage object's {type.Name}; "
                + $"--set {name}=null leaves it unassigned");
        }
    }

    /// <summary>The hint is added to the error for a missing value.</summary>
    public object?[] Arguments(MethodInfo coroutine, string hint, Func<string, Func<object?>?>? passed = null)
    {
        RequireArguments(coroutine, name => passed?.Invoke(name) != null, hint);
        using var silence = new Journal.Silence();
        return Array.ConvertAll(Parameters, parameter => Argument(parameter, passed?.Invoke(parameter.Name!)));
    }

    /// <summary>Runs none of the script. `isPassed` tells those for which the caller has a value.</summary>
    public void RequireArguments(MethodInfo coroutine, Func<string, bool> isPassed, string hint = "")
    {
        string[] flags =
        [
            .. from parameter in Parameters
               let type = Plain(parameter.ParameterType)
               where !parameter.IsOptional && !Inspector.CanMake(type) && !isPassed(parameter.Name!)
               where !values.Keys.Any(path => ValuePath.Head(path) == parameter.Name)
               select $"--set {parameter.Name}={ValueParser.Suggestion(type, parameter.Name!)}",
        ];
        if (flags.Length > 0)
        {
            throw new UserError($"{Coroutines.Signature(coroutine)} needs arguments: "
                + $"add {string.Join(' ', flags)}{hint}");
        }
    }

    public IEnumerable<string> ValuesOnlyForParameters() => values.Keys.Where(path =>
        IsParameter(path) && Slot.Find(ScriptType, Target, ValuePath.Head(path)) == null);

    object? Argument(ParameterInfo parameter, Func<object?>? passed)
    {
        (string name, Type type) = (parameter.Name!, Plain(parameter.ParameterType));
        object? value = passed != null ? passed()
            : parameter.HasDefaultValue ? parameter.DefaultValue
            : values.ContainsKey(name) ? null
            : inspector.Make(type, name);
        var slot = new Slot(name, type, () => value, assigned => value = assigned);
        foreach ((string path, string text) in OrderedValues())
        {
            if (ValuePath.Head(path) == name) ValuePath.Assign(slot, path, text, inspector);
        }
        return value;
    }

    void Construct(GameObject stage)
    {
        bool isBehaviour = ScriptType.IsSubclassOf(typeof(MonoBehaviour)) && !ScriptType.IsAbstract;
        Script = (MonoBehaviour)Inspector.Constructing(
            ScriptType, () => stage.Attach(isBehaviour ? ScriptType : typeof(Runner)));
        Target = isBehaviour ? Script
            : subject.Coroutine is { IsStatic: true } ? null
            : Inspector.Construct(ScriptType);
    }

    /// <summary>
    /// "transform.position" or "Light.intensity": a component of the stage object.
    /// </summary>
    void AssignOnStage(string path, string text)
    {
        string head = ValuePath.Head(path);
        Type? type = head == "transform" ? typeof(Transform) : Array.Find(
            typeof(Component).Assembly.GetExportedTypes(),
            candidate => candidate.Name == head && candidate.IsSubclassOf(typeof(Component)));
        if (type == null || head == path)
        {
            IEnumerable<string> names = Parameters.Select(parameter => parameter.Name!)
                .Concat(Slot.FieldsOf(ScriptType).Select(Slot.NameOf));
            throw new UserError($"--set {path}: {ScriptType.Name} has no parameter or field named "
                + head + Spelling.Hint(head, names));
        }
        Component? component = Script.GetComponent(type);
        ValuePath.Assign(new Slot(head, type, () => component, _ => { }), path, text, inspector);
    }

    /// <summary>A whole before its parts, so that "points" does not undo "points[0].x".</summary>
    IEnumerable<KeyValuePair<string, string>> OrderedValues() =>
        values.OrderBy(value => value.Key.Length);

    bool IsParameter(string path) => Parameters.Any(p => p.Name == ValuePath.Head(path));

    static Type Plain(Type type) => type.IsByRef ? type.GetElementType()! : type;
}
