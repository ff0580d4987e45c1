// How the protocol spells the engine's enums, and what a coroutine yielded.
using System;
using System.Globalization;
using StandIn;
using UnityEngine;

namespace Host;

internal static class Spelled
{
    static readonly Dictionary<Enum, string> known = [];

    /// <summary>A member's name in lower case, with a hyphen between its words: Phase.EndOfFrame is "end-of-frame".</summary>
    public static string Of(Enum member) => known.GetValueOrDefault(member) ?? (known[member] =
        string.Concat(member.ToString().Select(letter => char.IsUpper(letter) ? $"-{char.ToLowerInvariant(letter)}" : $"{letter}"))[1..]);

    public static string Yielded(object? current) => current switch
    {
        null or bool or int or long or float or double => Constants.Of(current),
        WaitForSeconds wait => $"WaitForSeconds({ExactText.Of(wait.Seconds)})",
        _ => TypeNames.Of(current.GetType()),
    };
}
