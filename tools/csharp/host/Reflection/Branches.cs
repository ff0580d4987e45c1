// Whether an instruction is under a condition, read from the jumps in front of it.

namespace Host;

internal static class Branches
{
    /// <summary>An instruction is certain to run unless an earlier one returns, or can jump past it.</summary>
    public static IEnumerable<(Instruction Instruction, bool IsCertain)> Walk(MethodBase method)
    {
        int furthestTarget = 0;
        foreach (Instruction instruction in Instructions.Of(method))
        {
            yield return (instruction, furthestTarget <= instruction.Offset);
            furthestTarget = Math.Max(furthestTarget, TargetOf(instruction));
        }
    }

    /// <summary>A jump counts from the end of its instruction.</summary>
    static int TargetOf(Instruction jump) => jump.Code.OperandType switch
    {
        OperandType.ShortInlineBrTarget => jump.Offset + jump.Code.Size + 1 + jump.Operand,
        OperandType.InlineBrTarget => jump.Offset + jump.Code.Size + 4 + jump.Operand,
        _ => jump.Code == OpCodes.Ret || jump.Code == OpCodes.Switch ? int.MaxValue : 0,
    };
}
