// Everything that some of a script's methods might come to call, read from their IL. It tells,
// before the script runs, whether it might start its coroutine by itself.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using StandIn;

namespace Host;

internal sealed class CallGraph
{
    static readonly string[] StartMessages = ["Awake", "OnEnable", "Start"];
    static readonly string[] UpdateMessages = ["FixedUpdate", "Update", "LateUpdate"];

    readonly Type script;
    readonly HashSet<MethodBase> reached = [];
    readonly HashSet<FieldInfo> read = [];
    readonly HashSet<FieldInfo> written = [];

    CallGraph(Type script, string[] roots)
    {
        this.script = script;
        foreach (MethodInfo root in roots.SelectMany(Named)) Visit(root, inCoroutine: false);
    }

    /// <summary>Whether code outside the coroutines reads a key or a button.</summary>
    public bool ReadsInput { get; private set; }

    /// <summary>
    /// Whether that code counts, or reads the clock or dice, so frames may differ.
    /// </summary>
    public bool ChangesWithTime { get; private set; }

    public bool StartsAnyCoroutine { get; private set; }

    /// <summary>The fields that this code relies on some other code to assign.</summary>
    public IEnumerable<FieldInfo> FieldsOnlyRead => read.Except(written);

    public static CallGraph From(Type script, MethodInfo method) => new(script, [method.Name]);

    public static CallGraph FromStart(Type script) => new(script, StartMessages);

    public static CallGraph FromUpdate(Type script) => new(script, UpdateMessages);

    public static bool IsMessage(string name) =>
        StartMessages.Contains(name) || UpdateMessages.Contains(name);

    public static bool IsUpdate(string name) => UpdateMessages.Contains(name);

    public static bool CallsByName(string method) =>
        method is "StartCoroutine" or "Invoke" or "InvokeRepeating" or "SendMessage";

    public bool Reaches(MethodInfo method) => reached.Any(method.HasSameMetadataDefinitionAs);

    /// <summary>Every string literal in a method.</summary>
    public static IEnumerable<string> Literals(MethodBase method) => Instructions.Of(method)
        .Where(instruction => instruction.Code == OpCodes.Ldstr)
        .Select(instruction => method.Module.ResolveString(instruction.Operand));

    void Visit(MethodBase method, bool inCoroutine)
    {
        if (!reached.Add(method) || method.Module != script.Module) return;
        if (Coroutines.IteratorOf(method) is { } iterator)
        {
            Visit(iterator.GetMethod("MoveNext", ScriptAssembly.Declared)!, inCoroutine: true);
        }

        foreach (Instruction instruction in Instructions.Of(method))
        {
            MemberInfo? member = Instructions.Member(method, instruction);
            if (member is FieldInfo field)
            {
                (instruction.Code == OpCodes.Ldfld ? read : written).Add(field);
            }

            var callee = member as MethodBase;
            if (!inCoroutine) Classify(instruction.Code, callee?.DeclaringType);
            if (callee == null) continue;

            StartsAnyCoroutine |= callee.Name == "StartCoroutine";
            Visit(callee, inCoroutine);
            IEnumerable<MethodInfo> indirect = callee.IsVirtual ? Named(callee.Name)
                : CallsByName(callee.Name) ? Literals(method).SelectMany(Named)
                : [];
            foreach (MethodInfo target in indirect) Visit(target, inCoroutine);
        }
    }

    void Classify(OpCode code, Type? called)
    {
        ReadsInput |= called == typeof(UnityEngine.Input);
        ChangesWithTime |= called == typeof(UnityEngine.Time)
            || called == typeof(UnityEngine.Random) || code == OpCodes.Add || code == OpCodes.Sub;
    }

    IEnumerable<MethodInfo> Named(string name) =>
        Messages.MethodsOf(script).Where(method => method.Name == name);
}
