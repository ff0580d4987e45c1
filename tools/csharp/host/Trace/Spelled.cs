// How the protocol spells the engine's enums, and what a coroutine yielded.
using UnityEngine;

namespace Host;

internal static class Spelled
{
    public static string Of(Phase phase) => phase switch
    {
        Phase.FixedUpdate => "fixed-update",
        Phase.AfterFixedUpdate => "after-fixed-update",
        Phase.Update => "update",
        Phase.AfterUpdate => "after-update",
        Phase.LateUpdate => "late-update",
        Phase.EndOfFrame => "end-of-frame",
        _ => throw new ArgumentOutOfRangeException(nameof(phase)),
    };

    public static string Of(StepResult result) => result switch
    {
        StepResult.Suspended => "suspended",
        StepResult.Finished => "finished",
        StepResult.Threw => "threw",
        StepResult.Stopped => "stopped",
        _ => throw new ArgumentOutOfRangeException(nameof(result)),
    };

    public static string Of(WaitKind kind) => kind switch
    {
        WaitKind.NextFrame => "next-frame",
        WaitKind.Seconds => "seconds",
        WaitKind.FixedUpdate => "fixed-update",
        WaitKind.EndOfFrame => "end-of-frame",
        WaitKind.Condition => "condition",
        WaitKind.Coroutine => "coroutine",
        WaitKind.Child => "child",
        _ => throw new ArgumentOutOfRangeException(nameof(kind)),
    };

    public static string Yielded(object? current) => current switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        int or long => Convert.ToString(current, CultureInfo.InvariantCulture)!,
        float number => ExactText.Of(number),
        double number => ExactText.Of(number),
        WaitForSeconds wait => $"WaitForSeconds({ExactText.Of(wait.Seconds)})",
        _ => TypeNames.Of(current.GetType()),
    };
}
