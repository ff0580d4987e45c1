// Turns a script's uses of timers, threads and blocking into calls of the stand-in's simulated ones:
//
//   Task.Delay(200)                      TracecmpSimulatedCalls.TaskDelay(200)
//   new CancellationTokenSource(200)     TracecmpSimulatedCalls.NewCancellationTokenSource(200)
//   new Thread(Work)                     new Thread(TracecmpSimulatedCalls.TakingTurns(Work))
//   lock (gate)                          lock (TracecmpSimulatedCalls.OnceFree(gate))
//   task.Wait()                          task.TaskWait()
//   task.Result                          task.TaskResult()
//
// No type changes, and no local is added, so each state machine keeps the fields that Roslyn gives it.
using System.Text.RegularExpressions;

namespace Host;

internal sealed class ThreadCalls(CSharpCompilation compilation)
{
    const string Class = nameof(TracecmpSimulatedCalls);

    /// <summary>The members that wait or go by the real clock, as "Type.Member", and of which there is no simulated one.</summary>
    const string Unsimulated = @"^((Periodic)?Timer\.New|Parallel\..*|ParallelEnumerable\.AsParallel|Monitor\.Wait|SpinWait\.SpinUntil"
        + @"|(CountdownEvent|WaitHandle)\.Wait(All|Any)?|BlockingCollection\.New|(Http|Web|Tcp|Udp)(Client|Listener)\.New|(ClientWeb)?Socket\.New)$";

    const string ClockReadings = @"^(Stopwatch\.(New|StartNew|GetTimestamp)|DateTime(Offset)?\.(Utc)?Now)$";

    /// <summary>To bind a name is slow, so only these are looked at.</summary>
    static readonly HashSet<string> Names =
    [
        "Delay", "CancelAfter", "Result", "GetResult", "Wait", "WaitAll", "WaitAny", "WaitOne", "WaitAsync", "Sleep", "Start", "Join",
        "Abort", "Invoke", "For", "ForEach", "AsParallel", "SpinUntil", "StartNew", "GetTimestamp", "Now", "UtcNow",
    ];

    /// <summary>Not a Regex, because every script is searched, and Mono is slow to compile that class.</summary>
    static readonly string[] Words = ["Threading", "Timers", "Async", "async", "AsParallel"];

    readonly INamedTypeSymbol simulated = compilation.GetTypeByMetadataName(Class)!;
    readonly Dictionary<SyntaxTree, SemanticModel> models = [];
    readonly List<string> unsimulated = [];

    /// <summary>A quick test. Code cannot come by a Task or a thread without one of the Words.</summary>
    public static bool MayBeIn(CSharpCompilation compilation) =>
        compilation.SyntaxTrees.Any(tree => Words.Any(tree.ToString().Contains));

    /// <summary>It adds what it has found to the `facts` that ScriptAssembly reads. `staysReal` picks names to leave as they are.</summary>
    public static CSharpCompilation Simulate(CSharpCompilation compilation, Node facts, Func<SyntaxNode, bool>? staysReal = null)
    {
        if (!MayBeIn(compilation)) return compilation;
        var calls = new ThreadCalls(compilation);
        compilation = Edits.ApplyToAll(compilation, node => staysReal?.Invoke(node) == true ? [] : calls.EditsOf(node));
        facts.With("may_use_tasks", true).With("unsimulated", calls.unsimulated);
        foreach (string use in calls.unsimulated)
        {
            CompileNotices.Add($"{use}, so it may finish in another frame in each run, or never", Concern.Suspect, dropsCode: true);
        }
        return compilation;
    }

    (TextSpan, string)[] EditsOf(SyntaxNode node)
    {
        if (node is LockStatementSyntax guarded) return Around(guarded.Expression, nameof(TracecmpSimulatedCalls.OnceFree));
        if (node is not BaseObjectCreationExpressionSyntax && !(node is SimpleNameSyntax name && Names.Contains(name.Identifier.ValueText))) return [];
        SemanticModel model = models.GetValueOrDefault(node.SyntaxTree) ?? (models[node.SyntaxTree] = compilation.GetSemanticModel(node.SyntaxTree));
        if (model.GetSymbolInfo(node).Symbol?.OriginalDefinition is not { ContainingType: { } owner } member
            || member is not (IMethodSymbol or IPropertySymbol) || owner.ContainingNamespace.ToDisplayString().Split('.')[0] != nameof(System))
        {
            return [];
        }

        IParameterSymbol[] parameters = member is IMethodSymbol method ? [.. method.Parameters] : [];
        bool isConstructor = member is IMethodSymbol { MethodKind: MethodKind.Constructor };
        string twin = isConstructor ? "New" + owner.Name : owner.Name + member.Name;
        List<IMethodSymbol> overloads = [.. simulated.GetMembers(twin).OfType<IMethodSymbol>()];
        if (twin == "NewThread" && node is BaseObjectCreationExpressionSyntax { ArgumentList.Arguments: [var body, ..] })
        {
            return Around(body.Expression, nameof(TracecmpSimulatedCalls.TakingTurns));
        }
        if (overloads.Exists(overload => Takes(overload, parameters)) && CallOf(twin, node, member) is { } edit) return [edit];

        bool hasTimeout = member.Name == "WaitAsync" && parameters.Any(parameter => parameter.Name.EndsWith("imeout", StringComparison.Ordinal));
        string use = $"{owner.Name}.{(isConstructor ? "New" : member.Name)}";
        if (Regex.IsMatch(use, ClockReadings))
        {
            CompileNotices.Add($"{owner.Name} at {Reasons.Place(node.GetLocation())} shows the real time, in which a simulated wait takes none", Concern.Suspect);
        }
        if ((overloads.Count > 0 && parameters.Length > 0) || hasTimeout || Regex.IsMatch(use, Unsimulated))
        {
            unsimulated.Add($"{(isConstructor ? $"new {owner.Name}" : use)} at {Reasons.Place(node.GetLocation())} is not simulated");
        }
        return [];
    }

    static (TextSpan, string)[] Around(ExpressionSyntax operand, string method) => Edits.Around(operand, $"global::{Class}.{method}(", ")");

    /// <summary>A `params` list is an array in one library and a span in the other.</summary>
    static bool Takes(IMethodSymbol overload, IParameterSymbol[] parameters) =>
        overload.Parameters.Skip(overload.IsExtensionMethod ? 1 : 0).ToArray() is var own && own.Length == parameters.Length
        && own.Zip(parameters, (a, b) => a.Name == b.Name && (a.IsParams || a.Type.MetadataName == b.Type.MetadataName)).All(fits => fits);

    /// <summary>Null where the syntax has no room for a call, as in a pattern or in nameof.</summary>
    static (TextSpan, string)? CallOf(string twin, SyntaxNode node, ISymbol member)
    {
        string qualified = $"global::{Class}.{twin}";
        if (node is BaseObjectCreationExpressionSyntax { ArgumentList: { } arguments } creation)
        {
            return creation.Initializer == null ? (TextSpan.FromBounds(node.SpanStart, arguments.SpanStart), qualified) : null;
        }
        if (node is not SimpleNameSyntax name || name.Ancestors().OfType<InvocationExpressionSyntax>().Any(IsNameOf)) return null;
        SyntaxNode access = name.Parent is MemberAccessExpressionSyntax or MemberBindingExpressionSyntax ? name.Parent : name;
        if (member.IsStatic) return (TextSpan.FromBounds(access.SpanStart, name.Identifier.Span.End), qualified);
        return access == name ? null : (name.Span, member is IPropertySymbol ? twin + "()" : twin);
    }

    static bool IsNameOf(InvocationExpressionSyntax call) => call.Expression is IdentifierNameSyntax { Identifier.ValueText: "nameof" };
}
