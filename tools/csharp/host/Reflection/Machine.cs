// What reflection can tell about the class that Roslyn generated for an iterator: its state field,
// its other fields, the method it came from, and which `yield return` each state stands for.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;

namespace Host;

internal sealed class Machine
{
    public const string StateField = "<>1__state";
    public const string CurrentField = "<>2__current";

    readonly bool isHandWritten;
    readonly FieldInfo? state;
    readonly FieldInfo? current;
    readonly FieldInfo[] others;
    readonly Dictionary<int, int> lineOfState = [];

    /// <summary>The type may also be a hand-written IEnumerator, which has only fields. An int among them that is
    /// named `state` counts as its state. A package's class keeps its fields to itself.</summary>
    public Machine(Type type, ScriptAssembly assembly)
    {
        isHandWritten = !type.Name.StartsWith('<');
        FieldInfo[] fields = LoadedPackages.Has(type) ? []
            : [.. Values.DeclaredAndInherited(type).Where(field => field.DeclaringType!.Assembly == type.Assembly)];
        state = Array.FindLast(fields, field => field.Name == (isHandWritten ? "state" : StateField) && field.FieldType == typeof(int));
        current = Array.Find(fields, field => field.Name == CurrentField);
        others = Array.FindAll(fields, field => field != state && field != current);
        Name = CoroutineName(type);
        if (state == null || isHandWritten) return;
        FindYields(type.GetMethod("MoveNext", ScriptAssembly.Declared)!, assembly);
    }

    public string Name { get; }

    public int? State(object instance) => (int?)state?.GetValue(instance);

    public int? Line(object instance) => State(instance) is { } now && lineOfState.TryGetValue(now, out int line) ? line : null;

    /// <summary>Writes the keys "state", "hand_written", "current" and "fields". A box in Current is written as its
    /// type, unless `opensBox` asks for the value in it.</summary>
    public Node Write(Node node, object instance, bool opensBox = false)
    {
        node["state"] = State(instance);
        if (isHandWritten) node["hand_written"] = true;
        if (current != null)
        {
            object? value = current.GetValue(instance);
            node["current"] = Values.ToJson(value, opensBox && value != null ? value.GetType() : current.FieldType);
        }
        var fields = new Node();
        foreach (FieldInfo field in others) Values.WriteExpanded(fields, field, instance);
        return node.With("fields", fields);
    }

    /// <summary>The method, or local function, that Roslyn made a class or a lambda for.</summary>
    public static string MethodIn(string generatedName)
    {
        int local = generatedName.IndexOf(">g__", StringComparison.Ordinal);
        if (local < 0 && IsOfAsyncLambda(generatedName)) return MethodIn(generatedName[1..generatedName.LastIndexOf('>')]);
        return local >= 0
            ? generatedName[(local + ">g__".Length)..generatedName.IndexOf('|')]
            : generatedName[1..generatedName.LastIndexOf('>')];
    }

    static bool IsOfAsyncLambda(string name) => name.StartsWith("<<", StringComparison.Ordinal) && name.Contains(">b__") && name.EndsWith(">d", StringComparison.Ordinal);

    /// <summary>Roslyn puts the name of the method, or local function, in the class's.</summary>
    static string CoroutineName(Type type)
    {
        if (!type.Name.StartsWith('<')) return TypeNames.Of(type);

        string method = MethodIn(type.Name);
        if (IsOfAsyncLambda(type.Name)) return $"lambda in {method}";
        return method == "Run" && type.DeclaringType is { } owner ? TypeNames.Of(owner) : method;
    }

    /// <summary>Only a yield stores a positive constant in the state field. An async machine counts its
    /// awaits up from 0, and its yields down from -4.</summary>
    void FindYields(MethodInfo moveNext, ScriptAssembly assembly)
    {
        List<SequencePoint> statements = assembly.Statements(moveNext);
        bool isAsync = typeof(IAsyncStateMachine).IsAssignableFrom(moveNext.DeclaringType);
        int? pushed = null;
        foreach (Instruction instruction in Instructions.Of(moveNext))
        {
            // An async machine keeps a copy of its state in a local.
            if (isAsync && (instruction.Code == OpCodes.Dup || instruction.Code == OpCodes.Stloc_0)) continue;
            if (pushed != null && (isAsync ? pushed is >= 0 or <= -4 : pushed > 0) && instruction.Code == OpCodes.Stfld
                && Instructions.Member(moveNext, instruction)?.Name == StateField)
            {
                foreach (SequencePoint statement in statements)
                {
                    if (statement.Offset > instruction.Offset) break;
                    lineOfState[pushed.Value] = statement.StartLine;
                }
            }
            pushed = Instructions.Constant(instruction);
        }
    }
}
