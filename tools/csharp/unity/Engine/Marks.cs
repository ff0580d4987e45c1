// How the host learns which statements of a script have run. A call of Reach is written before each
// of them. It is public so that the script's assembly can make it, and is no part of Unity's API.
namespace StandIn;

public static class Marks
{
    static readonly HashSet<Type> initialized = [];

    /// <summary>By the number of the statement.</summary>
    internal static bool[] Reached { get; set; } = [];

    /// <summary>Is told of each class whose static constructor begins.</summary>
    internal static Action<Type>? Initializing { get; set; }

    public static void Reach(int statement) => Reached[statement] = true;

    public static void Initialize(Type type)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        initialized.Add(type);
        Initializing?.Invoke(type);
    }

    internal static bool HasBegunToInitialize(Type type) => initialized.Contains(type);
}
