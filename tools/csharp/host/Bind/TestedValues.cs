// The values that the patterns of one switch, or of one `is`, take out of its subject: a cast, a
// property or an item. Roslyn keeps each in a temporary, and a debug build gives every such temporary a field.
using Microsoft.CodeAnalysis.Operations;

namespace Host;

internal sealed class TestedValues
{
    /// <summary>A value's path says how it is reached from the selector, as "(string).Length" does.</summary>
    readonly List<(string Path, ITypeSymbol Type)> values = [];

    /// <summary>The paths of those that a pattern's own variable can hold.</summary>
    readonly HashSet<string> bound = [];

    /// <summary>The paths of those that some pattern other than `_` looks at.</summary>
    readonly HashSet<string> tested = [];

    readonly List<(IPatternOperation Pattern, IOperation? Guard)> cases;

    /// <summary>`test` is a switch statement, a switch expression or an `is`.</summary>
    TestedValues(IOperation test, bool hasItems)
    {
        cases = test switch
        {
            ISwitchExpressionOperation choice => [.. choice.Arms.Select(arm => (arm.Pattern, arm.Guard))],
            ISwitchOperation choice => [.. choice.Cases.SelectMany(section => section.Clauses)
                .OfType<IPatternCaseClauseOperation>().Select(one => (one.Pattern, one.Guard))],
            _ => [(((IIsPatternOperation)test).Pattern, null)],
        };
        // `case 1:` is no pattern to Roslyn's operations, but it does take the value out of a nullable.
        if (test is ISwitchOperation { Value.Type: INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable } plain
            && plain.Cases.SelectMany(section => section.Clauses).Any(one => one is ISingleValueCaseClauseOperation { Value.ConstantValue.Value: not null }))
        {
            Add($"({nullable.TypeArguments[0]})", nullable.TypeArguments[0]);
        }
        foreach ((IPatternOperation pattern, _) in cases) Visit(pattern, "", hasItems);
    }

    /// <summary>The types of those that need a temporary.</summary>
    public static List<int> Of(IOperation test, TypeFacts types)
    {
        // A debug build makes the tuple of the statement `switch (a, b)`, and takes the items out again.
        var found = new TestedValues(test, test is ISwitchExpressionOperation { Value: ITupleOperation } or IIsPatternOperation { Value: ITupleOperation });
        // A guard that assigns might change such a variable while a later case still needs the value.
        if (found.cases.Any(one => one.Guard.DescendantsAndSelf().Any(MayAssign))) found.bound.Clear();
        return [.. found.values.Where(value => !found.bound.Contains(value.Path)).Select(value => types.Id(value.Type))];
    }

    /// <summary>Whether it is tested, alone or as an item of a tuple, and some pattern has a variable for it.</summary>
    public static bool IsHeld(IOperation value) => value.Parent is ITupleOperation tuple
        ? For(tuple)?.bound.Contains($".{tuple.Elements.IndexOf(value)}") == true
        : For(value)?.bound.Contains("") == true;

    /// <summary>Null unless it is the subject of a test.</summary>
    static TestedValues? For(IOperation value) =>
        value.Parent is ISwitchOperation or ISwitchExpressionOperation or IIsPatternOperation ? new(value.Parent, hasItems: true) : null;

    /// <summary>
    /// Roslyn tests the variable in `(a, F()) is (1, 2)` where it is, and so reads it last, unless there is a guard or a pattern
    /// keeps the value. If every pattern has `_` for that item, it is never read and gets no field. The tree then has a 0 there.
    /// </summary>
    public static ExpressionNode WithOrder(ExpressionNode node, ITupleOperation tuple)
    {
        if (For(tuple) is not { } found) return node;
        // If a pattern keeps or converts the whole tuple, that is a value like any other.
        if (found.bound.Contains("") || found.tested.Any(path => path.StartsWith('('))) return new("other", node.Operands);
        if (found.cases.Any(one => one.Guard != null)) return node;
        bool IsInPlace(int i) => tuple.Elements[i] is ILocalReferenceOperation or IParameterReferenceOperation && !found.bound.Contains($".{i}");
        List<int> all = [.. Enumerable.Range(0, tuple.Elements.Length)], order = [.. all.OrderBy(IsInPlace)];
        bool isOptimized = tuple.SemanticModel!.Compilation.Options.OptimizationLevel == OptimizationLevel.Release;
        foreach (int i in all.Where(i => isOptimized && IsInPlace(i) && !found.tested.Contains($".{i}")))
        {
            node.Operands[i] = new ExpressionNode("constant") { Span = node.Operands[i].Span }.With("constant", "0");
        }
        return node.With("order", order.SequenceEqual(all) ? null : order);
    }

    /// <summary>
    /// The variables that are written whether the pattern matches or not, because no test comes before
    /// them. Roslyn tests for a class with `(x = o as T) != null`, so that test does not count.
    /// </summary>
    public static IEnumerable<ISymbol> WrittenFirst(IOperation? pattern)
    {
        foreach (IPatternOperation part in pattern.DescendantsAndSelf().OfType<IPatternOperation>())
        {
            bool isNarrowed = !SymbolEqualityComparer.Default.Equals(part.NarrowedType, part.InputType);
            if (VariableOf(part) is { } variable && (!isNarrowed || part.NarrowedType.IsReferenceType)) yield return variable;
            bool checksNull = part is IRecursivePatternOperation or IDeclarationPatternOperation { MatchesNull: false } && part.InputType.IsReferenceType;
            if (checksNull || part is IConstantPatternOperation or IRelationalPatternOperation || (isNarrowed && part is not IBinaryPatternOperation)) yield break;
        }
    }

    static ISymbol? VariableOf(IPatternOperation pattern) =>
        (pattern as IDeclarationPatternOperation)?.DeclaredSymbol ?? (pattern as IRecursivePatternOperation)?.DeclaredSymbol;

    static bool MayAssign(IOperation part) => part is IAssignmentOperation or IIncrementOrDecrementOperation
        or IArgumentOperation { Parameter.RefKind: not RefKind.None }
        or IInvocationOperation { TargetMethod.MethodKind: MethodKind.LocalFunction };

    /// <summary>The items of a tuple that is written in the switch are values already.</summary>
    void Visit(IPatternOperation pattern, string path, bool hasItems = false)
    {
        ISymbol? variable = VariableOf(pattern);
        bool needsValue = variable != null || pattern is IConstantPatternOperation or IRelationalPatternOperation
            or IRecursivePatternOperation { PropertySubpatterns.IsEmpty: false } or IRecursivePatternOperation { DeconstructionSubpatterns.IsEmpty: false };
        if (needsValue && !SymbolEqualityComparer.Default.Equals(pattern.NarrowedType, pattern.InputType))
        {
            path = Add($"{path}({pattern.NarrowedType})", pattern.NarrowedType);
        }
        if (variable != null) bound.Add(path);
        if (pattern is not IDiscardPatternOperation) tested.Add(path);

        if (pattern is INegatedPatternOperation not) Visit(not.Pattern, path, hasItems);
        if (pattern is IBinaryPatternOperation both)
        {
            Visit(both.LeftPattern, path, hasItems);
            Visit(both.RightPattern, path, hasItems);
        }
        if (pattern is not IRecursivePatternOperation parts) return;
        for (int i = 0; i < parts.DeconstructionSubpatterns.Length; i++)
        {
            IPatternOperation item = parts.DeconstructionSubpatterns[i];
            bool isTaken = !hasItems && (item is not IDiscardPatternOperation || parts.DeconstructSymbol != null);
            Visit(item, isTaken ? Add($"{path}.{i}", item.InputType) : $"{path}.{i}");
        }
        foreach (IPropertySubpatternOperation part in parts.PropertySubpatterns.Where(part => part.Pattern is not IDiscardPatternOperation))
        {
            // `{ Item1: 0 }` names the same value as `(0, _)`.
            ISymbol? member = (part.Member as IMemberReferenceOperation)?.Member;
            string? item = (member as IFieldSymbol)?.CorrespondingTupleField?.Name;
            string inner = $"{path}.{(item == null ? member?.Name : int.Parse(item["Item".Length..], CultureInfo.InvariantCulture) - 1)}";
            Visit(part.Pattern, hasItems ? inner : Add(inner, part.Pattern.InputType));
        }
    }

    string Add(string path, ITypeSymbol type)
    {
        if (!values.Exists(value => value.Path == path)) values.Add((path, type));
        return path;
    }
}
