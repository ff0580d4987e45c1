// Measures one instance of a type that is given by name. The lowered C++ machines name the C# type
// of each allocation, and the sum of these sizes must equal the bytes that a step allocated here.
using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace Host;

internal sealed class Sizes(Type script)
{
    const string StringOfLength = "string(";
    const int LongestString = 1 << 24;

    /// <summary>Null if the name is no type, or one that can have no instance.</summary>
    public long? Measure(string name)
    {
        if (name.StartsWith(StringOfLength, StringComparison.Ordinal) && name.EndsWith(')'))
        {
            return int.TryParse(name[StringOfLength.Length..^1], out int length)
                && length is >= 0 and <= LongestString
                ? Meter.BytesOf(() => new string('x', length))
                : null;
        }

        Type? type = Find(name);
        if (type is null or { IsAbstract: true } or { IsByRefLike: true }) return null;
        if (type == typeof(string) || type == typeof(void)) return null;

        // A delegate cannot be made without a target, but all delegate types have one layout.
        if (type.IsSubclassOf(typeof(Delegate))) return Meter.BytesOf(new Action(() => { }).Clone);
        return Meter.SizeOf(type);
    }

    Type? Find(string name)
    {
        if (TypeNames.Keywords.FirstOrDefault(keyword => keyword.Value == name).Key is { } builtIn) return builtIn;

        int open = name.IndexOf('<');
        if (open <= 0) return FindPlain(name);
        int close = name.LastIndexOf('>');
        if (close < open) return null;

        Type?[] arguments = [.. SplitArguments(name[(open + 1)..close]).Select(Find)];
        Type? generic = FindPlain($"{name[..open]}`{arguments.Length}");
        if (close < name.Length - 1) generic = generic?.GetNestedType(name[(close + 2)..]);
        if (generic == null || arguments.Contains(null)) return null;
        try
        {
            return generic.MakeGenericType(arguments!);
        }
        catch (ArgumentException)
        {
            return null; // The arguments break the type's constraints.
        }
    }

    Type? FindPlain(string name) =>
        script.GetNestedTypes(ScriptAssembly.Declared)
            .Concat(script.Assembly.GetTypes().Where(type => !type.IsNested))
            .Concat(typeof(UnityEngine.Object).Assembly.GetExportedTypes())
            .FirstOrDefault(type => type.Name == name)
        ?? typeof(object).Assembly.GetExportedTypes()
            .FirstOrDefault(type => type.Name == name && !type.IsNested);

    static IEnumerable<string> SplitArguments(string list)
    {
        int depth = 0, start = 0;
        for (int i = 0; i < list.Length; i++)
        {
            depth += list[i] == '<' ? 1 : list[i] == '>' ? -1 : 0;
            if (list[i] != ',' || depth != 0) continue;
            yield return list[start..i].Trim();
            start = i + 1;
        }
        yield return list[start..].Trim();
    }
}
