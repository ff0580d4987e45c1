// A lambda has no name that two versions of a script would share. A hash of its IL at least tells
// whether both have the same code.

namespace Host;

internal static class CodeHash
{
    static readonly Dictionary<MethodBase, string> known = [];

    public static string Of(MethodBase method)
    {
        if (known.TryGetValue(method, out string? hash)) return hash;
        // A mark is a constant and a call. Its number depends on the statements before the lambda.
        List<Instruction> code = [];
        foreach (Instruction instruction in Instructions.Of(method))
        {
            if (Instructions.Member(method, instruction)?.DeclaringType == typeof(Marks)) code.RemoveAt(code.Count - 1);
            else code.Add(instruction);
        }
        IEnumerable<string> words = code.Select(instruction => $"{instruction.Code.Name?.Replace(".s", "")}:{OperandOf(instruction, method, code)}");
        ulong fnv = string.Join(' ', words).Aggregate(14695981039346656037UL, (sum, letter) => (sum ^ letter) * 1099511628211UL);
        return known[method] = fnv.ToString("x16", CultureInfo.InvariantCulture);
    }

    /// <summary>Tokens and the distances of jumps change with the code around, so it says what they stand for.</summary>
    static object OperandOf(Instruction instruction, MethodBase method, List<Instruction> code) => instruction.Code.OperandType switch
    {
        OperandType.InlineMethod or OperandType.InlineField or OperandType.InlineType or OperandType.InlineTok =>
            NameOf(method.Module.ResolveMember(instruction.Operand, method.DeclaringType?.GetGenericArguments(),
                method.IsGenericMethod ? method.GetGenericArguments() : null)!),
        OperandType.InlineString => method.Module.ResolveString(instruction.Operand),
        OperandType.InlineI8 or OperandType.InlineR =>
            string.Join(',', method.GetMethodBody()!.GetILAsByteArray()!.Skip(instruction.Offset).Take(1 + sizeof(long))),
        _ => instruction.Target is { } target ? code.Count(other => other.Offset < target) : instruction.Operand,
    };

    /// <summary>The numbers in generated names change with the code around, too.</summary>
    static string NameOf(MemberInfo member) => member switch
    {
        _ when member.Name.StartsWith('<') => Machine.MethodIn(member.Name),
        { DeclaringType: { } owner } when Fingerprint.IsGenerated(owner) => member is FieldInfo { Name: ['C', 'S', '$', ..] } ? "" : member.Name,
        _ => $"{member.DeclaringType} {member}",
    };
}
