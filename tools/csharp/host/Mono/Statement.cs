// The IL of the statement that allocated an object. It tells what the object was made for.
#if MONO
namespace Host;

/// <summary>Its instructions are split at the one that allocated, which is the first of `rest`.</summary>
internal sealed class Statement(MethodBase method, List<Instruction> before, List<Instruction> rest)
{
    public static Statement At(ScriptAssembly assembly, MethodBase method, int offset)
    {
        List<int> starts = assembly.Statements(method).ConvertAll(statement => statement.Offset);
        int start = starts.FindLast(at => at <= offset);
        int end = starts.Where(at => at > offset).DefaultIfEmpty(int.MaxValue).First();
        List<Instruction> all = [.. Instructions.Of(method).Where(one => one.Offset >= start && one.Offset < end)];
        return new(method, all.FindAll(one => one.Offset < offset), all.FindAll(one => one.Offset >= offset));
    }

    /// <summary>"append", "format", "yield" or null.</summary>
    public string? UseOf(Type type)
    {
        if (type == typeof(string)) return Appends() ? "append" : null;
        if (!type.IsValueType && type != typeof(object[])) return null;
        if (rest is [var box, var next, ..] && box.Code == OpCodes.Box
            && NameIn(next) == Machine.CurrentField)
        {
            return "yield";
        }
        return rest.Select(NameIn).Any(Formats) ? "format" : null;
    }

    static bool Formats(string? method) => method is "Concat" or "Log" or "print"
        || method?.EndsWith("Format", StringComparison.Ordinal) == true;

    /// <summary>As in `text += more`: Concat's result is stored where it was read from.</summary>
    bool Appends() => rest is [var call, var store, ..] && NameIn(call) == "Concat"
        && before.Exists(load => IsSamePlace(load, store));

    bool IsSamePlace(Instruction load, Instruction store) =>
        NameIn(store) is { } setter && setter.StartsWith("set_", StringComparison.Ordinal)
            ? NameIn(load) == "get_" + setter["set_".Length..]
            : store.Code.Name is ['s', 't', .. var place]
                && load.Code.Name == "ld" + place && load.Operand == store.Operand;

    string? NameIn(Instruction instruction) => Instructions.Member(method, instruction)?.Name;
}
#endif
